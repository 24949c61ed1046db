// Residue number systems on the host.
//
// Residues are [polynomial][modulus][point]. Any word is taken as its residue, and results are
// reduced. An output must not overlap its input. Calls allocate nothing, and are safe from many
// threads.
#pragma once

#include <warpmod/transforms/detail/rns/host.hpp>
#include <warpmod/transforms/detail/rns/owner.hpp>

namespace warpmod {

/// Long numbers below Q as their residues: their remainders by some moduli, whose product is Q. No
/// two moduli may have a common factor. T is uint32_t or uint64_t.
///
/// A long number is `limb_count()` limbs of 64 bits, least significant first. Several follow each
/// other, as [polynomial][point][limb].
///
///     const rns_basis<uint32_t> basis({3, 5, 7});
///     const uint32_t residues[] = {2, 3, 2};
///     uint64_t x;
///     basis.compose(residues, &x);  // 23
///
/// See rns_basis.hpp for the layout of residues.
template <class T>
class rns_basis {
 public:
  /// From any container. Throws setup_error unless it has 1 to 1024 coprime values of T above 0.
  explicit rns_basis(const detail::number_list<T>& moduli) : owner_(moduli), moduli_(moduli) {}

  /// In the order that they were given, which is that of the residues.
  [[nodiscard]] const std::vector<uint64_t>& moduli() const noexcept { return moduli_; }

  /// The 64-bit words in each long number, which are as many as Q has.
  [[nodiscard]] uint32_t limb_count() const noexcept { return owner_.table().limbs; }

  /// The residues of long numbers, which need not be below Q.
  template <class Points = int, class Polynomials = int>
  void decompose(const uint64_t* limbs, T* residues, Points points = 1,
                 Polynomials polynomials = 1) const noexcept {
    const auto job = detail::make_rns_job(owner_.table(), limbs, residues, points, polynomials);
    detail::run_rns_on_host<T>(WARPMOD_RNS_DECOMPOSE, job, 0, job.points * job.polynomials);
  }

  /// The long numbers in [0, Q) that have these residues.
  template <class Points = int, class Polynomials = int>
  void compose(const T* residues, uint64_t* limbs, Points points = 1,
               Polynomials polynomials = 1) const noexcept {
    const auto job = detail::make_rns_job(owner_.table(), residues, limbs, points, polynomials);
    detail::run_rns_on_host<T>(WARPMOD_RNS_COMPOSE, job, 0, job.points * job.polynomials);
  }

 private:
  detail::rns_owner<T> owner_;
  std::vector<uint64_t> moduli_;
};

/// Fast base conversion, from residues x[i] modulo q[i] to residues y[j] modulo p[j]:
///
///     y[j] = sum over i of (x[i] / (Q / q[i]) mod q[i]) * (Q / q[i])  mod p[j]
///
/// These are the residues of x + v Q, for one v that is below the number of q[i]: Bajard, Eynard,
/// Hasan and Zucca, "A full RNS variant of FV like somewhat homomorphic encryption schemes" (2016).
template <class T>
class rns_conversion {
 public:
  /// Throws setup_error unless each list is a basis. The two may share moduli.
  rns_conversion(const detail::number_list<T>& from, const detail::number_list<T>& to)
      : owner_(from, to) {}

  /// From `points * polynomials` numbers' residues modulo `from` to those modulo `to`. Both arrays
  /// are [polynomial][modulus][point], and must not overlap.
  template <class Points = int, class Polynomials = int>
  void convert(const T* input, T* output, Points points = 1,
               Polynomials polynomials = 1) const noexcept {
    const auto job = detail::make_rns_job(owner_.table(), input, output, points, polynomials);
    detail::run_rns_on_host<T>(WARPMOD_RNS_CONVERT, job, 0, job.points * job.polynomials);
  }

 private:
  detail::rns_owner<T> owner_;
};

}  // namespace warpmod
