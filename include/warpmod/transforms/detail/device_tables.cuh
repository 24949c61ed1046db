// Tables that the host builds for a device.
#pragma once

#include <warpmod/detail/device_queue.cuh>
#include <warpmod/transforms/detail/host_tables.hpp>

namespace warpmod::detail {

/// As host_tables, on the current device. The constructor waits for the copy.
class device_tables {
 public:
  using stream = cudaStream_t;

  template <class Build>
  device_tables(uint64_t bytes, uint64_t zeros, stream on, Build build)
      : context_(device_queue(on).context()) {
    const host_tables built(bytes, 0, {}, build);
    const device_queue queue(on);
    memory_ = queue.allocate(bytes + zeros);
    if (!memory_) refuse_tables(bytes, "device");
    if (zeros != 0)
      throw_unless_ok(cudaMemsetAsync(static_cast<char*>(get()) + bytes, 0, zeros, queue.stream()));
    queue.upload(get(), built.get(), bytes);
  }

  [[nodiscard]] void* get() const noexcept { return memory_.get(); }
  [[nodiscard]] const device_context& context() const noexcept { return context_; }

 private:
  device_context context_;
  std::shared_ptr<void> memory_;
};

}  // namespace warpmod::detail
