// Which butterflies of a round must reduce. The compiler follows the bound of each of the 16 values
// through the four stages, so `is_safe` is the proof that none leaves its range.
#pragma once

#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

/// The lower of the two values of butterfly `i`, in a stage that pairs values `half` apart.
WARPMOD_HD constexpr int lower_index(int i, int half) noexcept {
  return i / half * 2 * half + i % half;
}

/// The stages that a round skips if it starts at `level`.
WARPMOD_HD constexpr int skipped_at(int level) noexcept { return lesser(greater(-level, 0), 4); }

/// The stages that the first round of `levels` levels skips, so that every later round is whole.
WARPMOD_HD constexpr int skipped_in(int levels) noexcept { return -levels & 3; }

struct schedule {
  uint32_t reducing = 0;  ///< Bit 8 s + i is for butterfly i of stage s.
  bool is_safe = true;
};

/// For values with bound `entry`. They leave with at most Bounds::most.
template <class Bounds>
WARPMOD_HD constexpr schedule forward_schedule(int entry) noexcept {
  schedule plan;
  int bound = entry;
  for (int stage = 0; stage < 4; ++stage) {
    const int product = Bounds::product(bound);
    if (bound + product > Bounds::most) {
      plan.reducing |= 0xffU << 8 * stage;
      bound = Bounds::reduced;
    }
    bound += product;
    plan.is_safe = plan.is_safe && bound <= Bounds::most;
  }
  return plan;
}

/// For values with bound Bounds::settled. They leave with at most `exit`.
template <class Bounds>
WARPMOD_HD constexpr schedule inverse_schedule(int exit) noexcept {
  schedule plan;
  plan.is_safe =
      Bounds::fresh <= Bounds::settled && Bounds::product(Bounds::most) <= Bounds::settled;
  int bounds[16]{};
  for (int& bound : bounds) bound = Bounds::settled;
  for (int stage = 3; stage >= 0; --stage) {
    const int room = stage == 0 ? exit : Bounds::most / 2;
    for (int i = 0; i < 8; ++i) {
      int& x = bounds[lower_index(i, 8 >> stage)];
      int& y = bounds[lower_index(i, 8 >> stage) + (8 >> stage)];
      const int sum = x + y;
      plan.is_safe = plan.is_safe && greater(x, y) <= Bounds::most / 2;
      if (sum > room) plan.reducing |= 1U << (8 * stage + i);
      x = sum > room ? Bounds::reduced : sum;
      y = Bounds::product(sum);
      plan.is_safe = plan.is_safe && greater(x, y) <= room;
    }
  }
  return plan;
}

}  // namespace warpmod::detail
