// Number-theoretic transforms on the host.
#pragma once

#include <warpmod/transforms/detail/ntt/host_transform.hpp>
#include <warpmod/transforms/detail/ntt/plan_base.hpp>

namespace warpmod {

/// A plan for transforms of n points modulo each of some primes, for T = uint32_t or uint64_t.
///
///     const ntt<uint64_t> plan(ntt_primes(50, 4096, 3), 4096, negacyclic);
///     plan.forward(data, polynomials);
///
/// Data is [polynomial][prime][point]. An input word that is not below its prime is reduced, and
/// results are in [0, p). With r(i) for i with its bits reversed, output i is the polynomial at
/// root^r(i) if the plan is cyclic, and at root^(2 r(i) + 1) if it is negacyclic.
///
/// The plan is a Fourier transform in integers, so it multiplies polynomials exactly.
///
/// A bad argument throws setup_error. Copies share their tables, and threads can share a plan.
template <class T>
class ntt : public detail::plan_base<T, ntt<T>, detail::host_tables> {
  using base = detail::plan_base<T, ntt, detail::host_tables>;
  using list = detail::number_list<T>;

 public:
  /// `points` is a power of two from 2 to 2^27. Each root is `root_of_unity(n)` of its prime_field
  /// if the plan is cyclic, and `least_root_of_unity(2n)` if it is negacyclic.
  template <class Points>
  ntt(const list& primes, Points points, wrapping wrap)
      : base(primes, points, wrap, nullptr, WARPMOD_FOR_HOST, 0, {}) {}

  /// With your own root of that order for each prime.
  template <class Points>
  ntt(const list& primes, Points points, wrapping wrap, const list& roots)
      : base(primes, points, wrap, &roots, WARPMOD_FOR_HOST, 0, {}) {}

 private:
  friend base;

  template <unsigned Work>
  void run(const warpmod_ntt_call& call, detail::host_tables::stream /*none*/) const noexcept {
    const warpmod_ntt& plan = this->state_;
    detail::run_on_host<detail::word_t<T>>(plan, call, 0, call.polynomials * plan.primes);
  }
};

}  // namespace warpmod
