// What the plan on the host and the plan on a device share.
#pragma once

#include <type_traits>

#include <warpmod/detail/number_list.hpp>
#include <warpmod/detail/overlap.hpp>
#include <warpmod/transforms/detail/host_tables.hpp>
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
template <class T, class Self, class Tables>
class plan_base {
  static_assert(is_unsigned<T> && is_full_word<T>,
                "warpmod: a plan's words are uint32_t or uint64_t");
  using stream_type = typename Tables::stream;
  template <class Count>
  using unless_array = when<!std::is_convertible_v<Count, const T*>>;

 public:
  /// From coefficients to values. Each array has `polynomials * primes().size() * points()` words.
  /// Only a device's plan takes a stream.
  template <class Count>
  void forward(const T* input, T* output, Count polynomials, stream_type stream = {}) const {
    self().template run<WARPMOD_NTT_FORWARD>(
        checked_call(WARPMOD_NTT_FORWARD, input, output, polynomials), stream);
  }

  /// The same, in place.
  template <class Count, unless_array<Count> = 0>
  void forward(T* data, Count polynomials, stream_type stream = {}) const {
    forward(data, data, polynomials, stream);
  }

  /// From values to coefficients. It includes the division by n.
  template <class Count>
  void inverse(const T* input, T* output, Count polynomials, stream_type stream = {}) const {
    self().template run<WARPMOD_NTT_INVERSE>(
        checked_call(WARPMOD_NTT_INVERSE, input, output, polynomials), stream);
  }

  /// The same, in place.
  template <class Count, unless_array<Count> = 0>
  void inverse(T* data, Count polynomials, stream_type stream = {}) const {
    inverse(data, data, polynomials, stream);
  }

  /// Multiplies each polynomial of `a`, in place, by that of `b`. It leaves `b` as `forward` would,
  /// unless `b` is `a`.
  template <class Count>
  void multiply(T* a, T* b, Count polynomials, stream_type stream = {}) const {
    const auto product = checked_call(WARPMOD_NTT_PRODUCT, a, a, polynomials, a == b ? nullptr : b);
    if (a != b) forward(b, b, polynomials, stream);
    self().template run<WARPMOD_NTT_PRODUCT>(product, stream);
  }

  /// As `multiply`, for a `b` that has been through `forward`.
  template <class Count>
  void multiply_transformed(T* a, const T* b, Count polynomials, stream_type stream = {}) const {
    if (polynomials != 0 && (b == nullptr || b == a)) {
      throw setup_error("a transformed factor must be an array of its own");
    }
    self().template run<WARPMOD_NTT_PRODUCT>(
        checked_call(WARPMOD_NTT_PRODUCT, a, a, polynomials, b), stream);
  }

  /// The size n of a transform, which is how many coefficients a polynomial has.
  [[nodiscard]] uint64_t points() const noexcept { return uint64_t{1} << state_.shape.levels; }
  /// In the order that each polynomial's data has them.
  [[nodiscard]] const std::vector<uint64_t>& primes() const noexcept { return primes_; }

  /// For each prime, the root of unity of order n, or of order 2n if the plan is negacyclic.
  [[nodiscard]] const std::vector<uint64_t>& roots() const noexcept { return roots_; }

  /// A plan with the same tables, whose transformed values are in natural order, not bit-reversed.
  [[nodiscard]] Self in_natural_order() const {
    Self other = self();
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
    Self other = self();
    other.state_ = select_primes(state_, from, size);
    other.primes_.assign(primes_.data() + from, primes_.data() + from + size);
    other.roots_.assign(roots_.data() + from, roots_.data() + from + size);
    return other;
  }

  /// For transforms inside your own kernel. Valid while this plan, or a copy, lives.
  [[nodiscard]] ntt_view<T> view() const& noexcept { return ntt_view<T>(trusted(state_)); }
  void view() const&& = delete;  ///< A temporary plan would leave the view dangling.

 protected:
  /// `zeros` more bytes follow the tables.
  template <class Points>
  plan_base(const number_list<T>& primes, Points points, wrapping wrap, const number_list<T>* roots,
            warpmod_ntt_target target, uint64_t zeros, stream_type stream)
      : primes_(primes),
        state_{nullptr, primes.size(),
               make_shape(checked_size(points, roots), bits_of<T>, wrap == negacyclic, target)},
        tables_(bytes(), zeros, stream, [&](void* memory) { build(memory, roots); }) {
    state_.tables = tables_.get();
  }

  [[nodiscard]] uint64_t bytes() const noexcept {
    return state_.primes * table_layout{state_.shape}.bytes();
  }

  /// @cond
  std::vector<uint64_t> primes_;
  std::vector<uint64_t> roots_;
  warpmod_ntt state_;
  Tables tables_;
  /// @endcond

 private:
  [[nodiscard]] const Self& self() const noexcept { return static_cast<const Self&>(*this); }

  template <class Points>
  [[nodiscard]] uint64_t checked_size(Points points, const number_list<T>* roots) const {
    if (!is_transform_size(wrapping_cast<uint64_t>(points))) {
      throw setup_error("a transform's size must be a power of two from 2 to 2^27, not " +
                        std::to_string(+points));
    }
    if (primes_.empty()) throw setup_error("a plan needs at least one prime");
    if (roots != nullptr && roots->size() != primes_.size()) {
      throw setup_error("there are " + std::to_string(roots->size()) + " roots for " +
                        std::to_string(primes_.size()) + " primes");
    }
    return wrapping_cast<uint64_t>(points);
  }

  void build(void* memory, const number_list<T>* roots) {
    const uint64_t* const own = roots == nullptr ? nullptr : roots->data();
    const auto [status, i] = build_tables<word_t<T>>(state_, memory, primes_.data(), own);
    if (status != WARPMOD_OK) refuse_prime(status, primes_[i], own == nullptr ? 0 : own[i]);
    for (uint64_t k = 0; k < state_.primes; ++k) roots_.push_back(header_of(state_, k).root);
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

  [[noreturn]] void refuse_prime(warpmod_status status, uint64_t prime, uint64_t root) const {
    if (status == WARPMOD_NOT_PRIME) throw setup_error(std::to_string(prime) + " is not prime");
    throw setup_error(
        (status == WARPMOD_NO_ROOT ? "there is no" : std::to_string(root) + " is not a") +
        " root of unity of order " + std::to_string(root_order(state_.shape)) + " modulo " +
        std::to_string(prime));
  }
};

}  // namespace detail
}  // namespace warpmod
