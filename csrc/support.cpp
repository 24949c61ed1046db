// What belongs to no topic.
#include <warpmod/detail/fast_fp64.hpp>
#include <warpmod/detail/host_memory.hpp>
#include <warpmod/detail/require.hpp>

#include "crate.hpp"
#include "dispatch.hpp"
#include "vectors.hpp"

using namespace warpmod;

const char* warpmod_status_message(warpmod_status status) { return detail::cause_of(status); }

bool warpmod_host_has_room(uint64_t bytes) { return detail::host_has_room(bytes); }

bool warpmod_has_fast_fp64(const char* device_name, int single_to_double_ratio) {
  return detail::has_fast_fp64(device_name, single_to_double_ratio);
}

void warpmod_set_test_options(int8_t reciprocal_error, int vector_bits) {
  batch::reciprocal_error = detail::greater<int>(reciprocal_error, -127);
  batch::most_vector_bits = vector_bits;
}
