// Division by a precomputed divisor, truncating as the built-in operators do.
#pragma once

#include <warpmod/detail/require.hpp>
#include <warpmod/division/detail/signed_division.hpp>
#include <warpmod/method.hpp>
#include <warpmod/reason.hpp>

#ifdef _LIBCUDACXX_CUDA_API_VERSION  // The program uses CCCL.
#include <warpmod/division/cccl_get.hpp>
#endif

namespace warpmod {

/// A nonzero divisor of any 8 to 128-bit integer type, ready to divide by. The default is 1.
///
/// It stands in for cuda::fast_mod_div. `DivisorIsNeverOne` refuses 1, as there, but gains nothing:
/// no divisor is a special case here.
///
/// The 128-bit types are uint128, int128, and the compiler's own. Any divisor takes dividends of
/// any width. For 128-bit ones on a GPU, take a 32-bit type if the divisor fits one, and otherwise
/// a 128-bit type.
template <class T, bool DivisorIsNeverOne = false>
class fast_mod_div : detail::divisor_state_t<T> {
  static_assert(detail::is_any_integer<T>, "warpmod: a divisor must be an 8 to 128-bit integer");

 public:
  /// The plain struct that C and Rust share.
  using state_type = detail::divisor_state_t<T>;

  /// The divisor 1.
  WARPMOD_HD constexpr fast_mod_div() noexcept
      : state_type(detail::constant_of<fast_mod_div<T>, 1>().state()) {}

  /// Stops unless `accepts(d)`. An enumerator, or a class that converts to an integer, is checked
  /// as that integer.
  template <class D, detail::when<!detail::is_same<D, state_type>> = 0>
  WARPMOD_HD constexpr explicit fast_mod_div(D d) noexcept : state_type(checked(+d)) {}

  /// From the state of the C ABI, or of another type with the same word. Stops unless
  /// `accepts(state)`.
  WARPMOD_HD constexpr explicit fast_mod_div(const state_type& state) noexcept : state_type(state) {
    detail::require(check(state));
  }
  WARPMOD_HD constexpr explicit fast_mod_div(detail::trusted_state<state_type> other) noexcept
      : state_type(other.state) {}

  /// Why the constructor would refuse `d`, or WARPMOD_OK. `reason` puts that in words.
  template <class D>
  [[nodiscard]] WARPMOD_HD static constexpr warpmod_status check(D d) noexcept {
    if (!detail::fits<T>(d)) return WARPMOD_DIVISOR_OVERFLOW;
    if (detail::equal(d, 0)) return WARPMOD_ZERO_DIVISOR;
    return DivisorIsNeverOne && detail::equal(d, 1) ? WARPMOD_DIVISOR_IS_ONE : WARPMOD_OK;
  }

  /// The same, for the divisor that `state` was made for.
  [[nodiscard]] WARPMOD_HD static constexpr warpmod_status check(const state_type& state) noexcept {
    const auto size = detail::magnitude_of(state);
    const auto d = detail::resize<T>(detail::with_sign(state.sign < 0, size));
    const bool fits = detail::magnitude(d) == size && detail::is_negative(d) == (state.sign < 0);
    return fits ? check(d) : WARPMOD_DIVISOR_OVERFLOW;
  }

  /// Whether `d` is nonzero and fits T, and is not a 1 that DivisorIsNeverOne refuses. It may also
  /// be a state.
  template <class D>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(D d) noexcept {
    return check(d) == WARPMOD_OK;
  }

  /// The divisor and its reciprocal, as the C ABI takes them.
  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }

  /// The divisor.
  WARPMOD_HD constexpr operator T() const noexcept {
    const bool is_negative = detail::has_sign<T> && state().sign < 0;
    return detail::from_word<T>(detail::with_sign(is_negative, detail::magnitude_of(state())));
  }

 private:
  template <class D>
  WARPMOD_HD static constexpr state_type checked(D d) noexcept {
    static_assert(detail::is_any_integer<D>, "warpmod: a divisor must be an 8 to 128-bit integer");
    detail::require(check(d));
    return detail::make_any_divisor(detail::resize<T>(d));
  }
};

template <class T, detail::when<detail::is_any_integer<T>> = 0>
fast_mod_div(T) -> fast_mod_div<T>;

/// The quotient, rounded toward zero, and the remainder, which has the sign of `n`.
///
/// Both have the common type of N and T, made signed if N is. MIN / -1 wraps to MIN, remainder 0.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto div(N n, const fast_mod_div<T, NeverOne>& d,
                                            Method method = {}) noexcept {
  using result = detail::quotient_t<N, T>;
  const auto [q, r] = detail::divide_in_words<N, T>(n, d.state(), method);
  return div_result<result>{detail::from_part<result>(q), detail::from_part<result>(r)};
}

/// `div(n, d).first`: the quotient, rounded toward zero.
template <class N, class T, bool NeverOne>
[[nodiscard]] WARPMOD_HD constexpr auto operator/(N n,
                                                  const fast_mod_div<T, NeverOne>& d) noexcept {
  return warpmod::div(n, d).first;
}

/// `div(n, d).second`: the remainder, which has the sign of `n`.
template <class N, class T, bool NeverOne>
[[nodiscard]] WARPMOD_HD constexpr auto operator%(N n,
                                                  const fast_mod_div<T, NeverOne>& d) noexcept {
  return warpmod::div(n, d).second;
}

/// Replaces `n` by n / d. An unsigned `n` needs an unsigned T.
template <class N, class T, bool NeverOne>
WARPMOD_HD constexpr N& operator/=(N& n, const fast_mod_div<T, NeverOne>& d) noexcept {
  static_assert(detail::has_sign<N> || !detail::has_sign<T>,
                "warpmod: an unsigned variable cannot hold its quotient by a negative divisor");
  return n = detail::from_word<N>(n / d);
}

/// Replaces `n` by n % d.
template <class N, class T, bool NeverOne>
WARPMOD_HD constexpr N& operator%=(N& n, const fast_mod_div<T, NeverOne>& d) noexcept {
  return n = detail::from_word<N>(n % d);
}

/// Whether n % d is 0.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr bool is_multiple_of(N n, const fast_mod_div<T, NeverOne>& d,
                                                       Method method = {}) noexcept {
  return detail::equal(+warpmod::div(n, d, method).second, 0);
}

}  // namespace warpmod
