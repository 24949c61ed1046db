#include "plain.hpp"

#include <warpmod/warpmod.h>

#include "host.hpp"

using namespace warpmod::batch;

warpmod_status warpmod_plain_apply(warpmod_plain_op op, const warpmod_batch* batch) {
  const uint8_t no_state = 0;
  return run_family<plain, WARPMOD_PLAIN_OPS, 0>(&no_state, op, batch);
}
