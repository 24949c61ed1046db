// Division by a precomputed divisor, truncating as the built-in operators do.
#pragma once

#include <warpmod/detail/require.hpp>
#include <warpmod/division/detail/signed_division.hpp>
#include <warpmod/method.hpp>

namespace warpmod {

/// A nonzero divisor of any 8 to 64-bit integer type, ready to divide by. The default is 1.
///
/// It stands in for cuda::fast_mod_div. `DivisorIsNeverOne` refuses 1, as there, but gains nothing:
/// no divisor is a special case here.
template <class T, bool DivisorIsNeverOne = false>
class fast_mod_div : detail::divisor_state_t<T> {
  static_assert(detail::is_integer<T>, "warpmod: a divisor must be an 8 to 64-bit integer");

 public:
  using state_type = detail::divisor_state_t<T>;

  WARPMOD_HD constexpr fast_mod_div() noexcept
      : state_type(detail::constant_of<fast_mod_div<T>, 1>().state()) {}

  /// Stops unless `accepts(d)`. An enumerator, or a class that converts to an integer, is checked
  /// as that integer.
  template <class D, detail::when<!detail::is_same<D, state_type>> = 0>
  WARPMOD_HD constexpr explicit fast_mod_div(D d) noexcept : state_type(checked(+d)) {}

  /// From the state of the C ABI, or of another type with the same word. Stops unless
  /// `accepts(state)`.
  WARPMOD_HD constexpr explicit fast_mod_div(const state_type& state) noexcept : state_type(state) {
    require_accepted(detail::magnitude_of(state) == 0, holds(state), accepts(state));
  }
  WARPMOD_HD constexpr explicit fast_mod_div(detail::trusted_state<state_type> other) noexcept
      : state_type(other.state) {}

  template <class D>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(D d) noexcept {
    return detail::fits<T>(d) && d != 0 && !(DivisorIsNeverOne && d == 1);
  }

  /// Whether the divisor that `state` was made for is accepted.
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const state_type& state) noexcept {
    const auto size = detail::magnitude_of(state);
    return holds(state) && size != 0 && !(DivisorIsNeverOne && size == 1 && state.sign > 0);
  }

  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }

  /// The divisor.
  WARPMOD_HD constexpr operator T() const noexcept {
    const auto sign = static_cast<detail::word_t<T>>(detail::is_signed<T> ? state().sign : 1);
    return static_cast<T>(detail::kept_wide<T>(detail::magnitude_of(state()) * sign));
  }

 private:
  /// Whether the state's divisor is a value of T.
  WARPMOD_HD static constexpr bool holds(const state_type& state) noexcept {
    if (state.sign >= 0) return detail::magnitude_of(state) <= detail::max_of<T>;
    return detail::is_signed<T> && detail::magnitude_of(state) - 1 <= detail::max_of<T>;
  }

  WARPMOD_HD static constexpr void require_accepted(bool is_zero, bool fits,
                                                    bool is_accepted) noexcept {
    detail::require(!is_zero, detail::cause_of(WARPMOD_ZERO_DIVISOR));
    detail::require(fits, WARPMOD_CAUSE("the divisor does not fit its type"));
    detail::require(is_accepted, WARPMOD_CAUSE("the divisor is 1, but DivisorIsNeverOne is set"));
  }

  template <class D>
  WARPMOD_HD static constexpr state_type checked(D d) noexcept {
    static_assert(detail::is_integer<D>, "warpmod: a divisor must be an 8 to 64-bit integer");
    require_accepted(d == 0, detail::fits<T>(d), accepts(d));
    return detail::make_divisor(static_cast<T>(d));
  }
};

template <class T, detail::when<detail::is_integer<T>> = 0>
fast_mod_div(T) -> fast_mod_div<T>;

/// The quotient, rounded toward zero, and the remainder, which has the sign of `n`.
///
/// Both have the common type of N and T, made signed if N is. MIN / -1 wraps to MIN, remainder 0.
template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr auto div(N n, const fast_mod_div<T, NeverOne>& d,
                                            Method method = {}) noexcept {
  using namespace detail;
  using result = quotient_t<N, T>;
  using word = word_t<result>;
  const int32_t sign = is_signed<T> ? d.state().sign : 1;
  constexpr int bits = greater(bits_of<N>, bits_of<T>);
  // A CPU divides 8 and 16-bit types in 16-bit steps.
  constexpr bool in_halves = bits < 32 && is_for_cpu<Method>;
  div_result<word> parts{};
  if constexpr (is_index<N>) {
    parts = cast<word>(divide_unsigned(n, d.state(), method));
    parts.first = with_sign(sign < 0, parts.first);
  } else if constexpr (is_signed<N> && is_narrow<word> && !in_halves) {
    const auto x = static_cast<int32_t>(to_word(n));
    const word q = bits < 32 ? small_signed_quotient(x, sign, d.state())
                             : signed_quotient(x, sign, d.state(), method);
    parts = {q, q * (0 - static_cast<word>(T{d})) + static_cast<word>(x)};
  } else {
    if constexpr (in_halves) {
      parts = divide_small<bits>(magnitude(n), d.state());
    } else if constexpr (is_subword<N>) {
      parts = cast<word>(divide_unsigned(index23::unchecked(magnitude(n)), d.state(), method));
    } else {
      parts = cast<word>(divide_unsigned(magnitude(n), d.state(), method));
    }
    const auto [q, r] = parts;
    parts = {with_sign(is_negative(n) != (sign < 0), q), with_sign(is_negative(n), r)};
  }
  return div_result<result>{from_word<result>(parts.first), from_word<result>(parts.second)};
}

template <class N, class T, bool NeverOne>
[[nodiscard]] WARPMOD_HD constexpr auto operator/(N n,
                                                  const fast_mod_div<T, NeverOne>& d) noexcept {
  return warpmod::div(n, d).first;
}

template <class N, class T, bool NeverOne>
[[nodiscard]] WARPMOD_HD constexpr auto operator%(N n,
                                                  const fast_mod_div<T, NeverOne>& d) noexcept {
  return warpmod::div(n, d).second;
}

template <class N, class T, bool NeverOne>
WARPMOD_HD constexpr N& operator/=(N& n, const fast_mod_div<T, NeverOne>& d) noexcept {
  static_assert(detail::is_signed<N> || !detail::is_signed<T>,
                "warpmod: an unsigned variable cannot hold its quotient by a negative divisor");
  return n = detail::from_word<N>(n / d);
}

template <class N, class T, bool NeverOne>
WARPMOD_HD constexpr N& operator%=(N& n, const fast_mod_div<T, NeverOne>& d) noexcept {
  return n = detail::from_word<N>(static_cast<uint64_t>(n % d));
}

template <class N, class T, bool NeverOne, class Method = automatic_t>
[[nodiscard]] WARPMOD_HD constexpr bool is_multiple_of(N n, const fast_mod_div<T, NeverOne>& d,
                                                       Method method = {}) noexcept {
  return warpmod::div(n, d, method).second == 0;
}

}  // namespace warpmod
