// Four levels of a transform on 16 values in registers.
//
// A first round with fewer levels skips its leading stages. Its 16 values are then several
// independent sets, and its group repeats the twiddles for each.
//
// This has only templates, so that the C library can compile it for wider vectors too.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/transforms/detail/ntt/schedule.hpp>

// A CPU needs its values in registers too. nvcc would pass GCC's pragma to a compiler that lacks
// it.
#if defined(__GNUC__) && !defined(__CUDACC__) && !defined(WARPMOD_SMALL_ROUNDS)
#define WARPMOD_UNROLL_ROUND _Pragma("GCC unroll 16")
#else
#define WARPMOD_UNROLL_ROUND WARPMOD_UNROLL
#endif

namespace warpmod::detail {

template <class B>
using sixteen = array<typename B::value, 16>;

template <int Stage, uint32_t Reducing, class B, class Group>
WARPMOD_HD void forward_stage(const B& b, sixteen<B>& x, const Group& twiddles) noexcept {
  constexpr int half = 8 >> Stage;
  WARPMOD_UNROLL_ROUND
  for (int i = 0; i < 8; ++i) {
    const int j = lower_index(i, half);
    const bool reduces = (Reducing >> (8 * Stage + i) & 1) != 0;
    b.forward(x[j], x[j + half], twiddles[(1 << Stage) + i / half], reduces);
  }
}

/// The group is the mirror image: its parts are in reverse order, and each is minus the inverse.
/// Swapping the operands takes care of the sign.
template <int Stage, uint32_t Reducing, class B, class Group>
WARPMOD_HD void inverse_stage(const B& b, sixteen<B>& x, const Group& twiddles) noexcept {
  constexpr int half = 8 >> Stage;
  WARPMOD_UNROLL_ROUND
  for (int i = 0; i < 8; ++i) {
    const int j = lower_index(i, half);
    const bool reduces = (Reducing >> (8 * Stage + i) & 1) != 0;
    auto sum = x[j + half];
    auto difference = x[j];
    b.inverse(sum, difference, twiddles[(2 << Stage) - 1 - i / half], reduces);
    x[j] = sum;
    x[j + half] = difference;
  }
}

/// Values that are fresh from memory need fewer reductions.
template <bool AreFresh, class B, class Group>
WARPMOD_HD void forward_round(const B& b, sixteen<B>& x, const Group& twiddles,
                              int skipped = 0) noexcept {
  using bounds = typename B::bounds;
  constexpr schedule plan = forward_schedule<bounds>(AreFresh ? bounds::fresh : bounds::most);
  static_assert(plan.is_safe);
  if (skipped < 1) forward_stage<0, plan.reducing>(b, x, twiddles);
  if (skipped < 2) forward_stage<1, plan.reducing>(b, x, twiddles);
  if (skipped < 3) forward_stage<2, plan.reducing>(b, x, twiddles);
  if (skipped < 4) forward_stage<3, plan.reducing>(b, x, twiddles);
}

/// After the last round, or one that skips, values are fit only for `times`.
template <bool IsLast, class B, class Group>
WARPMOD_HD void inverse_round(const B& b, sixteen<B>& x, const Group& twiddles,
                              int skipped = 0) noexcept {
  using bounds = typename B::bounds;
  constexpr schedule plan = inverse_schedule<bounds>(IsLast ? bounds::most : bounds::settled);
  static_assert(plan.is_safe);
  if (skipped < 4) inverse_stage<3, plan.reducing>(b, x, twiddles);
  if (skipped < 3) inverse_stage<2, plan.reducing>(b, x, twiddles);
  if (skipped < 2) inverse_stage<1, plan.reducing>(b, x, twiddles);
  if (skipped < 1) inverse_stage<0, plan.reducing>(b, x, twiddles);
}

/// Multiplies value k by entry k, where entry 0 is 1.
template <class B, class Group>
WARPMOD_HD void twist(const B& b, sixteen<B>& x, const Group& powers) noexcept {
  WARPMOD_UNROLL_ROUND
  for (int k = 1; k < 16; ++k) x[k] = b.times(x[k], powers[k]);
}

// Between rounds a `value` is stored as it is. At either end of a transform, it holds a plain word.

/// From any words to values.
template <class B>
WARPMOD_HD void enter(const B& b, sixteen<B>& x) noexcept {
  using value = typename B::value;
  using word = typename B::word;
  bool are_reduced = true;
  WARPMOD_UNROLL_ROUND
  for (int k = 0; k < 16; ++k) are_reduced &= word{x[k]} < b.modulus();
  if (!are_reduced) {
    // This is rare, so it is short. Rotating keeps the values in registers.
    WARPMOD_NO_UNROLL
    for (int turn = 0; turn < 16; ++turn) {
      const value first(b.template to<B::bounds::fresh>(b.from(word{x[0]})));
      WARPMOD_UNROLL_ROUND
      for (int k = 0; k < 15; ++k) x[k] = x[k + 1];
      x[15] = first;
    }
  }
  WARPMOD_UNROLL_ROUND
  for (int k = 0; k < 16; ++k) x[k] = b.assume_reduced(word{x[k]});
}

/// From values to words in [0, m).
template <int Bound, class B>
WARPMOD_HD void leave(const B& b, sixteen<B>& x) noexcept {
  WARPMOD_UNROLL_ROUND
  for (int k = 0; k < 16; ++k) x[k] = typename B::value(b.template to<Bound>(x[k]));
}

/// After the inverse's last round: the product with 1/n, and `leave`. The differences of the last
/// stage have had that factor with their twiddle, unless `skipped` is 4.
template <class B>
WARPMOD_HD void finish_inverse(const B& b, sixteen<B>& x, typename B::twiddle scale,
                               int skipped) noexcept {
  if (skipped == 0) {  // The usual case, with no branch for each value.
    WARPMOD_UNROLL_ROUND
    for (int k = 0; k < 8; ++k) x[k] = b.times(x[k], scale);
  } else {
    WARPMOD_UNROLL_ROUND
    for (int k = 0; k < 16; ++k) {
      if ((k & 8 >> skipped) == 0) x[k] = b.times(x[k], scale);
    }
  }
  leave<B::bounds::product(B::bounds::most)>(b, x);
}

}  // namespace warpmod::detail
