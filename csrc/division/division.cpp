#include <warpmod/warpmod.h>

#include "division/intrinsics.hpp"

using namespace warpmod::batch;

namespace {

using narrow_types =
    types_among<WARPMOD_U8, WARPMOD_I8, WARPMOD_U16, WARPMOD_I16, WARPMOD_U32, WARPMOD_I32>;
using wide_types = types_among<WARPMOD_U64, WARPMOD_I64>;

template <class... First, class... Second>
table<First..., Second...> operator+(table<First...> /*first*/, table<Second...> /*second*/) {
  return {};
}

}  // namespace

warpmod_status warpmod_divisor32_init(warpmod_divisor32* state, warpmod_type type, uint32_t d) {
  return init_divisor(narrow_types{}, state, type, d);
}

warpmod_status warpmod_divisor64_init(warpmod_divisor64* state, warpmod_type type, uint64_t d) {
  return init_divisor(wide_types{}, state, type, d);
}

warpmod_status warpmod_divisor32_apply(const warpmod_divisor32* state, warpmod_division_op op,
                                       const warpmod_batch* batch) {
  if (has_wide_dividends(op, batch)) return apply_to_wide(state, op, batch);
  using others = table<row<WARPMOD_U64, uint32_t>, row<WARPMOD_I64, int32_t>,
                       row<WARPMOD_INDEX52, uint32_t>, row<WARPMOD_INDEX23, uint32_t>>;
  return apply_divisor<divisions>(narrow_types{} + others{}, state, op, batch);
}

warpmod_status warpmod_divisor64_apply(const warpmod_divisor64* state, warpmod_division_op op,
                                       const warpmod_batch* batch) {
  if (has_wide_dividends(op, batch)) return apply_to_wide(state, op, batch);
  using others = table<row<WARPMOD_INDEX52, uint64_t>>;
  return apply_divisor<divisions>(wide_types{} + others{}, state, op, batch);
}
