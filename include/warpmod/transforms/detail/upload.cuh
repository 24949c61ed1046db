// Moving a table that the host has built to a device.
#pragma once

#include <string>

#include <warpmod/detail/device_queue.cuh>

namespace warpmod::detail {

/// A copy of `table` on the current device, followed by `zeros` bytes of 0. It waits for the copy,
/// so that the table may go. If memory runs out, it throws setup_error(refusal).
inline std::shared_ptr<void> upload_table(const void* table, uint64_t bytes, uint64_t zeros,
                                          cudaStream_t stream, const std::string& refusal) {
  const device_queue queue(stream);
  std::shared_ptr<void> memory = queue.allocate(bytes + zeros);
  if (!memory) throw setup_error(refusal);
  void* const end = static_cast<char*>(memory.get()) + bytes;
  if (zeros != 0) throw_unless_ok(cudaMemsetAsync(end, 0, zeros, queue.stream()));
  queue.upload(memory.get(), table, bytes);
  return memory;
}

}  // namespace warpmod::detail
