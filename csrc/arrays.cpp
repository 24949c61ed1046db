#include "arrays.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace warpmod::batch {
namespace {

/// For an output that replaces an input of another size. Each chunk's inputs are copied aside, and
/// the chunks go in the order that writes only over inputs that are done with.
warpmod_status run_in_chunks(checked_loop loop, const void* state, const warpmod_batch& batch,
                             arrays inputs, arrays outputs) {
  constexpr size_t chunk_bytes = 2048;
  alignas(16) unsigned char copies[std::extent_v<decltype(batch.inputs)>][chunk_bytes];
  const uint64_t chunk = chunk_bytes / inputs.element_bytes;
  const bool widens = outputs.element_bytes > inputs.element_bytes;

  for (uint64_t done = 0; done < batch.count; done += chunk) {
    warpmod_batch part = batch;
    part.count = std::min(chunk, batch.count - done);
    const uint64_t first = widens ? batch.count - done - part.count : done;
    for (int k = 0; k < inputs.count; ++k) {
      const auto* from = static_cast<const char*>(batch.inputs[k]) + first * inputs.element_bytes;
      part.inputs[k] = std::memcpy(copies[k], from, part.count * inputs.element_bytes);
    }
    for (int k = 0; k < outputs.count; ++k) {
      part.outputs[k] = static_cast<char*>(batch.outputs[k]) + first * outputs.element_bytes;
    }
    uint64_t rejected = UINT64_MAX;
    if (batch.first_rejected != nullptr) part.first_rejected = &rejected;
    const warpmod_status status = loop(state, part);
    if (status != WARPMOD_OK) return status;
    if (rejected != UINT64_MAX) {
      *batch.first_rejected = std::min(*batch.first_rejected, first + rejected);
    }
  }
  return WARPMOD_OK;
}

}  // namespace

warpmod_status run_on_arrays(checked_loop loop, const void* state, const warpmod_batch& batch,
                             arrays inputs, arrays outputs) {
  const uint64_t input_bytes = batch.count * inputs.element_bytes;
  const uint64_t output_bytes = batch.count * outputs.element_bytes;
  for (int i = 0; i < inputs.count; ++i) {
    if (!inputs.can_hold(batch.inputs[i], batch.count)) return WARPMOD_BAD_ARGUMENT;
  }
  bool is_in_place = false;
  for (int k = 0; k < outputs.count; ++k) {
    const void* output = batch.outputs[k];
    if (!outputs.can_hold(output, batch.count)) return WARPMOD_BAD_ARGUMENT;
    for (int other = 0; other < k; ++other) {
      if (overlap(output, output_bytes, batch.outputs[other], output_bytes)) return WARPMOD_OVERLAP;
    }
    for (int i = 0; i < inputs.count; ++i) {
      if (output == batch.inputs[i]) {
        is_in_place = true;
      } else if (overlap(output, output_bytes, batch.inputs[i], input_bytes)) {
        return WARPMOD_OVERLAP;
      }
    }
  }
  const bool changes_size = is_in_place && input_bytes != output_bytes;
  return changes_size ? run_in_chunks(loop, state, batch, inputs, outputs) : loop(state, batch);
}

}  // namespace warpmod::batch
