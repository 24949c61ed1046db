#pragma once

#include <warpmod/detail/convert.hpp>

namespace warpmod {

/// A quotient and a remainder. It compares with std::pair and cuda::std::pair, and converts to one,
/// but stops if the pair cannot hold it.
template <class Quotient, class Remainder = Quotient>
struct div_result {
  Quotient first;    ///< The quotient.
  Remainder second;  ///< The remainder.

  /// To any pair of integers. Stops if a part does not fit.
  template <class Pair, class First = typename Pair::first_type,
            class Second = typename Pair::second_type>
  WARPMOD_HD constexpr operator Pair() const noexcept {
    Pair pair{};
    pair.first = part<First>(first);
    pair.second = part<Second>(second);
    return pair;
  }

  /// For `tie(q, r) = div(n, d)`, in std or cuda::std. The tuple refers to this temporary, so q and
  /// r must have the types of its parts. They may also be those types made unsigned, which stops at
  /// a negative value.
  template <template <class...> class Tuple, class Q, class R>
  WARPMOD_HD constexpr operator Tuple<Q&, R&>() && noexcept {
    return Tuple<Q&, R&>(tied<Q>(first), tied<R>(second));
  }

 private:
  template <class To, class T>
  WARPMOD_HD static constexpr To& tied(T& x) noexcept {
    if constexpr (detail::is_same<To, T>) {
      return x;
    } else {
      static_assert(detail::is_same<To, detail::unsigned_t<T>>,
                    "warpmod: tie needs variables of the result's type; use auto [q, r] instead");
      detail::require(!detail::is_negative(x), WARPMOD_CAUSE("the result does not fit the pair"));
      return reinterpret_cast<To&>(x);  // An integer may be read as its unsigned type.
    }
  }

  template <class To, class T>
  WARPMOD_HD static constexpr To part(T x) noexcept {
    if constexpr (detail::is_any_integer<To>) {
      detail::require(detail::fits<To>(+x), WARPMOD_CAUSE("the result does not fit the pair"));
      return detail::resize<To>(+x);
    } else {
      static_assert(!detail::is_one_of<To, bool, char> && !detail::is_floating<To>,
                    "warpmod: the pair must hold integers");
      return static_cast<To>(x);  // An index checks for itself.
    }
  }
};

namespace detail {

template <class T>
inline constexpr bool is_div_result = false;
template <class Quotient, class Remainder>
inline constexpr bool is_div_result<div_result<Quotient, Remainder>> = true;

/// Keeps a comparison where one side is a div_result and the other has a `first`.
template <class A, class B, class = decltype(A::first), class = decltype(B::first)>
using when_div_results = when<is_div_result<A> || is_div_result<B>>;

/// The low bits of both parts, as another type.
template <class To, class From>
WARPMOD_HD constexpr div_result<To> cast(div_result<From> x) noexcept {
  return {resize<To>(x.first), resize<To>(x.second)};
}

}  // namespace detail

/// The quotient for 0, and the remainder for 1.
template <decltype(sizeof 0) Part, class Quotient, class Remainder>
[[nodiscard]] WARPMOD_HD constexpr auto get(div_result<Quotient, Remainder> result) noexcept {
  static_assert(Part < 2, "warpmod: a div_result has two parts");
  if constexpr (Part == 0) {
    return result.first;
  } else {
    return result.second;
  }
}

/// Compares a div_result with another, or with a pair, by value: -1 equals no unsigned number.
template <class A, class B, detail::when_div_results<A, B> = 0>
[[nodiscard]] WARPMOD_HD constexpr bool operator==(const A& a, const B& b) noexcept {
  return detail::equal(+a.first, +b.first) && detail::equal(+a.second, +b.second);
}

/// Whether a div_result differs from another, or from a pair, in either part.
template <class A, class B, detail::when_div_results<A, B> = 0>
[[nodiscard]] WARPMOD_HD constexpr bool operator!=(const A& a, const B& b) noexcept {
  return !(a == b);
}

}  // namespace warpmod
