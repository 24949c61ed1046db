// What each warpmod_draw means, for the host's loop and the kernel.
#pragma once

#include <warpmod/batch.h>
#include <warpmod/random/normal_draws.hpp>

namespace warpmod::detail {

WARPMOD_HD constexpr bool is_normal(unsigned draw) noexcept {
  return draw == WARPMOD_DRAW_NORMAL_FLOAT || draw == WARPMOD_DRAW_NORMAL_DOUBLE;
}

/// The type of one draw.
template <unsigned Draw>
using drawn_t = choose_t<Draw == WARPMOD_DRAW_INTEGER || Draw == WARPMOD_DRAW_U32, uint32_t,
                         choose_t<Draw == WARPMOD_DRAW_FLOAT || Draw == WARPMOD_DRAW_OPEN_FLOAT ||
                                      Draw == WARPMOD_DRAW_NORMAL_FLOAT,
                                  float, double>>;

/// The draw for one of the generator's integers. A normal draw needs two: see `normal_pair`.
template <unsigned Draw, class Method>
WARPMOD_HD drawn_t<Draw> draw_from(uint32_t z, [[maybe_unused]] Method method) noexcept {
  if constexpr (Draw == WARPMOD_DRAW_INTEGER) {
    return z;
  } else if constexpr (Draw == WARPMOD_DRAW_U32) {
    return mrg_stretch(z, method);
  } else if constexpr (Draw == WARPMOD_DRAW_FLOAT) {
    return mrg_float(z);
  } else if constexpr (Draw == WARPMOD_DRAW_DOUBLE) {
    return mrg_double(z);
  } else if constexpr (Draw == WARPMOD_DRAW_OPEN_FLOAT) {
    return mrg_open_float(z);
  } else {
    static_assert(Draw == WARPMOD_DRAW_OPEN_DOUBLE);
    return mrg_open_double(z);
  }
}

template <unsigned Draw, class Method>
WARPMOD_HD drawn_t<Draw> next_draw(mrg32k3a& generator, Method method) noexcept {
  return draw_from<Draw>(generator.next(method), method);
}

}  // namespace warpmod::detail
