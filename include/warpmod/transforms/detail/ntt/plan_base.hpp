// What the plan on the host and the plan on a device share.
#pragma once

#include <warpmod/detail/host_memory.hpp>
#include <warpmod/detail/number_list.hpp>
#include <warpmod/detail/overlap.hpp>
#include <warpmod/transforms/detail/ntt/plan_setup.hpp>
#include <warpmod/transforms/ntt_view.hpp>

namespace warpmod {

/// Whether products are taken modulo x^n - 1, or modulo x^n + 1.
enum wrapping {
  cyclic,     ///< Modulo x^n - 1: terms past the last wrap around to the first.
  negacyclic  ///< Modulo x^n + 1: they wrap around and change sign.
};

namespace detail {  // Its members are public through the plans.

/// What ntt and device_ntt share.
template <class T, class Self>
class plan_base {
  static_assert(is_unsigned<T> && is_full_word<T>,
                "warpmod: a plan's words are uint32_t or uint64_t");

 public:
  /// The size n of a transform, which is how many coefficients a polynomial has.
  [[nodiscard]] uint64_t points() const noexcept { return uint64_t{1} << state_.shape.levels; }
  /// In the order that each polynomial's data has them.
  [[nodiscard]] const std::vector<uint64_t>& primes() const noexcept { return primes_; }

  /// For each prime, the root of unity of order n, or of order 2n if the plan is negacyclic.
  [[nodiscard]] const std::vector<uint64_t>& roots() const noexcept { return roots_; }

  /// A plan with the same tables, whose transformed values are in natural order, not bit-reversed.
  [[nodiscard]] Self in_natural_order() const {
    Self other = static_cast<const Self&>(*this);
    other.state_.shape.is_natural = 1;
    return other;
  }

  /// A plan with the same tables, for polynomials that have only `count` primes, from `first`.
  template <class First, class Count>
  [[nodiscard]] Self with_primes(First first, Count count) const {
    const auto from = wrapping_cast<uint64_t>(first);
    const auto size = wrapping_cast<uint64_t>(count);
    if (!has_primes(state_, from, size)) {
      throw setup_error("the plan has " + std::to_string(state_.primes) +
                        " primes, so it cannot give " + std::to_string(count) + " from number " +
                        std::to_string(first));
    }
    Self other = static_cast<const Self&>(*this);
    other.state_ = select_primes(state_, from, size);
    other.primes_.assign(primes_.data() + from, primes_.data() + from + size);
    other.roots_.assign(roots_.data() + from, roots_.data() + from + size);
    return other;
  }

  /// For transforms inside your own kernel. Valid while this plan, or a copy, lives.
  [[nodiscard]] ntt_view<T> view() const& noexcept { return ntt_view<T>(trusted(state_)); }
  void view() const&& = delete;  ///< A temporary plan would leave the view dangling.

 protected:
  /// Builds the tables in host memory.
  template <class Points>
  plan_base(const number_list<T>& primes, Points points, wrapping wrap, const number_list<T>* roots,
            warpmod_ntt_target target)
      : primes_(primes) {
    const auto size = wrapping_cast<uint64_t>(points);
    if (!is_transform_size(size)) {
      throw setup_error("a transform's size must be a power of two from 2 to 2^27, not " +
                        std::to_string(+points));
    }
    if (primes.empty()) throw setup_error("a plan needs at least one prime");
    if (roots != nullptr && roots->size() != primes.size()) {
      throw setup_error("there are " + std::to_string(roots->size()) + " roots for " +
                        std::to_string(primes.size()) + " primes");
    }
    state_ = {nullptr, primes.size(), make_shape(size, bits_of<T>, wrap == negacyclic, target)};
    if (host_has_room(bytes())) tables_ = allocate_on_host(bytes());
    if (!tables_) throw setup_error(out_of_memory("host"));
    const uint64_t* const own = roots == nullptr ? nullptr : roots->data();
    const auto [status, i] = build_tables<word_t<T>>(state_, tables_.get(), primes.data(), own);
    if (status != WARPMOD_OK) refuse_prime(status, primes[i], own == nullptr ? 0 : own[i]);
    for (uint64_t k = 0; k < state_.primes; ++k) roots_.push_back(header_of(state_, k).root);
  }

  [[nodiscard]] uint64_t bytes() const noexcept {
    return state_.primes * table_layout{state_.shape}.bytes();
  }

  [[nodiscard]] std::string out_of_memory(const std::string& place) const {
    return "the plan needs " + std::to_string(bytes()) + " bytes, but " + place + " memory ran out";
  }

  /// `factor` is for a product.
  template <class Count>
  [[nodiscard]] warpmod_ntt_call checked_call(warpmod_ntt_work work, const T* input, T* output,
                                              Count polynomials, const T* factor = nullptr) const {
    const uint64_t each = (state_.primes << state_.shape.levels) * sizeof(T);
    const auto count = wrapping_cast<uint64_t>(polynomials);
    if (count > max_of<int64_t> / each) {
      throw setup_error("no array holds " + std::to_string(polynomials) + " polynomials");
    }
    if (count != 0 && (input == nullptr || output == nullptr))
      throw setup_error("an array is null");
    if (overlap_in_part(input, output, count * each) ||
        (factor != nullptr && overlap_in_part(factor, output, count * each))) {
      throw setup_error("two arrays overlap, but are not the same");
    }
    return {input, output, factor, count, work};
  }

  /// Calls `run` with each call of a product, after checking all of them.
  template <class Count, class Run>
  void for_each_call_of_product(T* a, T* b, Count polynomials, Run run) const {
    const warpmod_ntt_call first = checked_call(WARPMOD_NTT_FORWARD, b, b, polynomials);
    const T* const factor = a == b ? nullptr : b;
    const warpmod_ntt_call second = checked_call(WARPMOD_NTT_PRODUCT, a, a, polynomials, factor);
    if (a != b) run(first);
    run(second);
  }

  template <class Count>
  [[nodiscard]] warpmod_ntt_call product_by(T* a, const T* transformed, Count polynomials) const {
    if (polynomials != 0 && (transformed == nullptr || transformed == a)) {
      throw setup_error("a transformed factor must be an array of its own");
    }
    return checked_call(WARPMOD_NTT_PRODUCT, a, a, polynomials, transformed);
  }

  warpmod_ntt state_{};
  std::shared_ptr<void> tables_;

 private:
  [[noreturn]] void refuse_prime(warpmod_status status, uint64_t prime, uint64_t root) const {
    if (status == WARPMOD_NOT_PRIME) throw setup_error(std::to_string(prime) + " is not prime");
    throw setup_error(
        (status == WARPMOD_NO_ROOT ? "there is no" : std::to_string(root) + " is not a") +
        " root of unity of order " + std::to_string(root_order(state_.shape)) + " modulo " +
        std::to_string(prime));
  }

  std::vector<uint64_t> primes_;
  std::vector<uint64_t> roots_;
};

}  // namespace detail
}  // namespace warpmod
