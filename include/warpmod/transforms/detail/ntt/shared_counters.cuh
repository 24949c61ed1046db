// A plan's counters, which one stream at a time may use.
#pragma once

#include <mutex>

#include <warpmod/detail/device_queue.cuh>
#include <warpmod/transforms/detail/ntt/step.hpp>

namespace warpmod::detail {

class shared_counters {
 public:
  static constexpr uint64_t bytes = WARPMOD_NTT_COUNTERS * sizeof(uint32_t);

  /// `memory` has that many bytes of zeros.
  shared_counters(void* memory, const device_context& context)
      : memory_(static_cast<uint32_t*>(memory)), context_(context) {
    throw_unless_ok(cudaEventCreateWithFlags(&last_use_, cudaEventDisableTiming));
  }
  shared_counters(const shared_counters&) = delete;
  shared_counters& operator=(const shared_counters&) = delete;
  ~shared_counters() {
    context_.release([&] { cudaEventDestroy(last_use_); });
  }

  /// Calls `enqueue` with the counters, or with null if another stream may still need them. So no
  /// stream ever waits for another.
  template <class Enqueue>
  void lend(cudaStream_t stream, Enqueue enqueue) {
    unsigned long long id = 0;
    throw_unless_ok(cudaStreamGetId(stream, &id));
    const std::lock_guard<std::mutex> lock(mutex_);
    if (id != last_stream_ && is_in_use()) return enqueue(nullptr);
    last_stream_ = id;
    try {
      enqueue(memory_);
    } catch (...) {  // Its earlier launches may be running.
      cudaEventRecord(last_use_, stream);
      throw;
    }
    throw_unless_ok(cudaEventRecord(last_use_, stream));
  }

 private:
  [[nodiscard]] bool is_in_use() const {
    const relaxed_capture relaxed;
    const cudaError_t answer = cudaEventQuery(last_use_);  // "Not ready" leaves no pending error.
    return answer == cudaErrorNotReady || (throw_unless_ok(answer), false);
  }

  uint32_t* memory_;
  device_context context_;
  std::mutex mutex_;
  cudaEvent_t last_use_ = nullptr;
  unsigned long long last_stream_ = 0;
};

}  // namespace warpmod::detail
