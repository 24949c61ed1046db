#include "arrays.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace warpmod::batch {
namespace {

/// Repeats a scalar through `bytes` of memory.
void spread(const warpmod_scalar& scalar, size_t element_bytes, unsigned char* to, size_t bytes) {
  const uint64_t words[] = {scalar.low, scalar.high};
  std::memcpy(to, words, element_bytes);
  for (size_t done = element_bytes; done < bytes; done *= 2) {
    std::memcpy(to + done, to, std::min(done, bytes - done));
  }
}

/// Runs a batch a chunk at a time, with some inputs in buffers on the stack, so that the loop sees
/// only plain arrays.
///
/// - A scalar is repeated to the length of a chunk.
/// - If an output replaces an input of another size, each chunk's inputs are copied aside, and the
///   chunks go in the order that writes only over inputs that are done with.
warpmod_status run_in_chunks(checked_loop loop, const void* state, const warpmod_batch& batch,
                             arrays inputs, arrays outputs, bool changes_size) {
  constexpr size_t chunk_bytes = 4096;
  alignas(64) unsigned char buffers[std::extent_v<decltype(batch.inputs)>][chunk_bytes];
  const uint64_t chunk = std::min<uint64_t>(chunk_bytes / inputs.element_bytes, batch.count);
  const bool goes_backward = changes_size && outputs.element_bytes > inputs.element_bytes;

  warpmod_batch part = batch;
  for (int k = 0; k < inputs.count; ++k) {
    if (!batch.scalars[k].is_set) continue;
    spread(batch.scalars[k], inputs.element_bytes, buffers[k], chunk * inputs.element_bytes);
    part.inputs[k] = buffers[k];
  }
  for (uint64_t done = 0; done < batch.count; done += chunk) {
    part.count = std::min(chunk, batch.count - done);
    const uint64_t first = goes_backward ? batch.count - done - part.count : done;
    for (int k = 0; k < inputs.count; ++k) {
      if (batch.scalars[k].is_set) continue;
      const void* from = static_cast<const char*>(batch.inputs[k]) + first * inputs.element_bytes;
      part.inputs[k] =
          changes_size ? std::memcpy(buffers[k], from, part.count * inputs.element_bytes) : from;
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
  bool has_scalars = false;
  for (int i = 0; i < inputs.count; ++i) {
    if (batch.scalars[i].is_set) {
      has_scalars = true;
    } else if (!inputs.can_hold(batch.inputs[i], batch.count)) {
      return WARPMOD_BAD_ARGUMENT;
    }
  }
  bool is_in_place = false;
  for (int k = 0; k < outputs.count; ++k) {
    const void* output = batch.outputs[k];
    if (!outputs.can_hold(output, batch.count)) return WARPMOD_BAD_ARGUMENT;
    for (int other = 0; other < k; ++other) {
      if (overlap(output, output_bytes, batch.outputs[other], output_bytes)) return WARPMOD_OVERLAP;
    }
    for (int i = 0; i < inputs.count; ++i) {
      if (batch.scalars[i].is_set) continue;
      if (output == batch.inputs[i]) {
        is_in_place = true;
      } else if (overlap(output, output_bytes, batch.inputs[i], input_bytes)) {
        return WARPMOD_OVERLAP;
      }
    }
  }
  const bool changes_size = is_in_place && input_bytes != output_bytes;
  if (!changes_size && !has_scalars) return loop(state, batch);
  return run_in_chunks(loop, state, batch, inputs, outputs, changes_size);
}

}  // namespace warpmod::batch
