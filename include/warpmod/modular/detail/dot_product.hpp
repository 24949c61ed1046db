// Sums of products in any ring.
#pragma once

#include <warpmod/detail/pragmas.hpp>
#include <warpmod/modular/accumulator.hpp>
#include <warpmod/modular/detail/reduction.hpp>

namespace warpmod::detail {

/// The base of fast_modulus, whose operands are any integers.
struct takes_integers {};
template <class Ring>
inline constexpr bool has_integer_operands = __is_base_of(takes_integers, Ring);

/// Whether a ring has `from_products`, and so can reduce a whole sum at once.
template <class Ring, class = void>
inline constexpr bool accumulates = false;
template <class Ring>
inline constexpr bool
    accumulates<Ring, decltype(void(some<Ring>().from_products({}, integer_t{})))> = true;

/// An operand as a word for the accumulator.
template <class Ring, class X, class Method>
WARPMOD_HD constexpr typename Ring::word term_of(const Ring& ring, const X& x,
                                                 [[maybe_unused]] Method method) noexcept {
  if constexpr (has_integer_operands<Ring>) {
    return congruent_word(x, ring.state(), method);
  } else {
    return ring.raw(x);
  }
}

/// The terms from `start` to `end`, which one accumulator must hold.
template <class Ring, class A, class B, class Index, class Method>
WARPMOD_HD constexpr auto sum_of_terms(const Ring& ring, const A& a, const B& b, Index start,
                                       Index end, Method method) noexcept {
  accumulator<typename Ring::word> sum;
  WARPMOD_UNROLL_LOADS
  for (Index i = start; i < end; ++i)
    sum.add(term_of(ring, a[i], method), term_of(ring, b[i], method));
  return ring.from_products(sum, method);
}

/// For a count that is not negative.
template <class Ring, class A, class B, class Count, class Method>
WARPMOD_HD constexpr typename Ring::element dot_product(const Ring& ring, const A& a, const B& b,
                                                        Count count, Method method) noexcept {
  constexpr uint64_t most_terms = accumulator<uint32_t>::most_terms;
  typename Ring::element total{};
  if constexpr (!accumulates<Ring>) {
    for (Count i = 0; i < count; ++i) total = ring.add(total, ring.mul(a[i], b[i], method));
  } else if constexpr (max_of<Count> <= most_terms) {
    total = sum_of_terms(ring, a, b, Count{0}, count, method);
  } else {
    const auto length = static_cast<uint64_t>(count);
    for (uint64_t start = 0; start < length; start += most_terms) {
      const uint64_t end = lesser(length, start + most_terms);
      total = ring.add(total, sum_of_terms(ring, a, b, start, end, method));
    }
  }
  return total;
}

}  // namespace warpmod::detail
