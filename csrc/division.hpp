// Division by a precomputed divisor, as functors.
#pragma once

#include <warpmod/division/rounding.hpp>
#include <warpmod/division/strided_layout.hpp>

#include "functor.hpp"

namespace warpmod::batch {

/// The divisor's type: N's if that is narrow, and otherwise a word with N's sign.
template <class N, class Word>
using divisor_for =
    fast_mod_div<choose_t<(sizeof(N) < 4), N,
                          choose_t<detail::is_signed<N>, detail::signed_word_t<Word>, Word>>>;

template <unsigned Op, unsigned Type, unsigned DivisorBits>
struct division
    : signature<divisor_for<type_t<Type>, choose_t<DivisorBits == 32, uint32_t, uint64_t>>,
                type_t<Type>, 1, choose_t<Op == WARPMOD_IS_MULTIPLE_OF, bool, type_t<Type>>,
                Op == WARPMOD_DIV_REM ? 2 : 1> {
  using N = type_t<Type>;
  static constexpr bool exists = sizeof(N) == 8 || (sizeof(N) < 8 && DivisorBits == 32);

  template <class Method>
  WARPMOD_HD static typename division::results apply(const typename division::state& d,
                                                     array<N, 1> x, uint64_t /*parameter*/,
                                                     Method method) {
    const N n = x[0];
    if constexpr (Op == WARPMOD_DIV) return {div(n, d, method).first};
    if constexpr (Op == WARPMOD_REM) return {div(n, d, method).second};
    if constexpr (Op == WARPMOD_DIV_FLOOR) return {div_floor(n, d, method)};
    if constexpr (Op == WARPMOD_MOD_FLOOR) return {mod_floor(n, d, method)};
    if constexpr (Op == WARPMOD_DIV_EUCLID) return {div_euclid(n, d, method)};
    if constexpr (Op == WARPMOD_REM_EUCLID) return {rem_euclid(n, d, method)};
    if constexpr (Op == WARPMOD_DIV_CEIL) return {div_ceil(n, d, method)};
    if constexpr (Op == WARPMOD_IS_MULTIPLE_OF) return {is_multiple_of(n, d, method)};
    if constexpr (Op == WARPMOD_DIV_REM) {
      const auto [q, r] = div(n, d, method);
      return {q, r};
    }
  }
};

/// Linear indices to offsets in the operand `parameter`, through anything with size() and
/// offsets().
template <class Layout, class Index, class Offset>
struct offsets_in : signature<Layout, Index, 1, Offset> {
  static constexpr bool rejects = true;

  WARPMOD_HD static bool accepts(const Layout& layout, array<Index, 1> x) {
    return static_cast<uint64_t>(x[0]) < layout.size();
  }

  template <class Method>
  WARPMOD_HD static array<Offset, 1> apply(const Layout& layout, array<Index, 1> x,
                                           uint64_t operand, Method method) {
    const auto all = layout.offsets(x[0], method);
    Offset chosen = all[0];
    for (int j = 1; j < all.size(); ++j) chosen = detail::equal(j, operand) ? all[j] : chosen;
    return {chosen};
  }
};

template <unsigned Op, unsigned Index, unsigned Offset, int Capacity, int Operands>
using layout = offsets_in<strided_layout<type_t<Index>, up_to(Capacity), type_t<Offset>, Operands>,
                          type_t<Index>, type_t<Offset>>;

}  // namespace warpmod::batch
