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

/// From this length, a row repays a call of its own.
constexpr uint64_t long_row = 16;

constexpr size_t buffer_bytes = 4096;

/// What keeps a loop from taking a batch as it is.
struct obstacles {
  bool has_scalars;
  bool changes_size;  ///< An output replaces an input of another size.
  bool has_long_rows;
};

/// Runs a batch in parts, which the loop can take.
///
/// - A part is inside one long row, or is whole short rows.
/// - A scalar is repeated through a buffer on the stack.
/// - If an output replaces an input of another size, each part's inputs are copied to the buffers,
///   and the parts go in the order that writes only over inputs that are done with.
warpmod_status run_in_parts(checked_loop loop, states given, const warpmod_batch& batch,
                            arrays inputs, arrays outputs, obstacles why) {
  alignas(64) unsigned char buffers[std::extent_v<decltype(batch.inputs)>][buffer_bytes];
  const bool goes_backward = why.changes_size && outputs.element_bytes > inputs.element_bytes;

  warpmod_batch part = batch;
  if (why.has_long_rows) part.row_length = 0;
  const uint64_t stretch = why.has_long_rows ? batch.row_length : batch.count;
  uint64_t most = stretch;
  if (why.has_scalars || why.changes_size) {
    most = std::min<uint64_t>(most, buffer_bytes / inputs.element_bytes);
    if (part.row_length != 0) most -= most % part.row_length;
  }
  for (int k = 0; k < inputs.count; ++k) {
    if (!batch.scalars[k].is_set) continue;
    spread(batch.scalars[k], inputs.element_bytes, buffers[k], most * inputs.element_bytes);
    part.inputs[k] = buffers[k];
  }
  uint64_t rejected = UINT64_MAX;
  if (batch.first_rejected != nullptr) part.first_rejected = &rejected;

  for (uint64_t done = 0, stretch_end = stretch; done < batch.count; done += part.count) {
    if (done == stretch_end) stretch_end += stretch;
    part.count = std::min(most, stretch_end - done);
    const uint64_t first = goes_backward ? batch.count - done - part.count : done;
    for (int k = 0; k < inputs.count; ++k) {
      if (batch.scalars[k].is_set) continue;
      const void* from = static_cast<const char*>(batch.inputs[k]) + first * inputs.element_bytes;
      const size_t bytes = part.count * inputs.element_bytes;
      part.inputs[k] = why.changes_size ? std::memcpy(buffers[k], from, bytes) : from;
    }
    for (int k = 0; k < outputs.count; ++k) {
      part.outputs[k] = static_cast<char*>(batch.outputs[k]) + first * outputs.element_bytes;
    }
    const uint64_t row = batch.row_length == 0 ? 0 : first / batch.row_length;
    const warpmod_status status =
        loop(static_cast<const char*>(given.first) + row * given.state_bytes, part);
    if (status != WARPMOD_OK) return status;
    if (rejected != UINT64_MAX) {
      *batch.first_rejected = std::min(*batch.first_rejected, first + rejected);
      rejected = UINT64_MAX;
    }
  }
  return WARPMOD_OK;
}

warpmod_status check_rows(states given, const warpmod_batch& batch) {
  if (batch.row_length == 0) return WARPMOD_OK;
  if (given.are_valid == nullptr) return WARPMOD_BAD_ARGUMENT;
  if (batch.count % batch.row_length != 0) return WARPMOD_UNEVEN_ROWS;
  return given.are_valid(given.first, batch.count / batch.row_length) ? WARPMOD_OK
                                                                      : WARPMOD_BAD_ROW_STATE;
}

}  // namespace

warpmod_status run_on_arrays(checked_loop loop, states given, const warpmod_batch& batch,
                             arrays inputs, arrays outputs) {
  const uint64_t input_bytes = batch.count * inputs.element_bytes;
  const uint64_t output_bytes = batch.count * outputs.element_bytes;
  const uint64_t rows = batch.row_length == 0 ? 0 : batch.count / batch.row_length;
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
    if (overlap(output, output_bytes, given.first, rows * given.state_bytes))
      return WARPMOD_OVERLAP;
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
  const warpmod_status status = check_rows(given, batch);
  if (status != WARPMOD_OK) return status;

  const obstacles why{has_scalars, is_in_place && input_bytes != output_bytes,
                      batch.row_length >= long_row};
  if (!why.has_scalars && !why.changes_size && !why.has_long_rows) return loop(given.first, batch);
  return run_in_parts(loop, given, batch, inputs, outputs, why);
}

}  // namespace warpmod::batch
