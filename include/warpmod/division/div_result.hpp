#pragma once

#include <warpmod/detail/traits.hpp>

namespace warpmod {

/// A quotient and a remainder. It converts to and compares with std::pair and cuda::std::pair.
template <class T>
struct div_result {
  T first;   ///< The quotient.
  T second;  ///< The remainder.

  template <class Pair, class First = typename Pair::first_type,
            class Second = typename Pair::second_type>
  WARPMOD_HD constexpr operator Pair() const noexcept {
    Pair pair{};
    pair.first = static_cast<First>(first);
    pair.second = static_cast<Second>(second);
    return pair;
  }
};

namespace detail {

template <class T>
inline constexpr bool is_div_result = false;
template <class T>
inline constexpr bool is_div_result<div_result<T>> = true;

/// Keeps a comparison where one side is a div_result and the other has a `first`.
template <class A, class B, class = decltype(A::first), class = decltype(B::first)>
using when_div_results = when<is_div_result<A> || is_div_result<B>>;

/// The low bits of both parts, as another type.
template <class To, class From>
WARPMOD_HD constexpr div_result<To> cast(div_result<From> x) noexcept {
  return {static_cast<To>(x.first), static_cast<To>(x.second)};
}

}  // namespace detail

template <class A, class B, detail::when_div_results<A, B> = 0>
[[nodiscard]] WARPMOD_HD constexpr bool operator==(const A& a, const B& b) noexcept {
  return detail::equal(+a.first, +b.first) && detail::equal(+a.second, +b.second);
}

template <class A, class B, detail::when_div_results<A, B> = 0>
[[nodiscard]] WARPMOD_HD constexpr bool operator!=(const A& a, const B& b) noexcept {
  return !(a == b);
}

}  // namespace warpmod
