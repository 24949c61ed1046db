// Device memory for one call that only enqueues.
#pragma once

#include <map>
#include <mutex>

#include <warpmod/detail/device_queue.cuh>

namespace warpmod::detail {

/// The current device's pool, which keeps up to `kept_bytes` between calls. The default pool gives
/// all back at each synchronisation, and mapping it again can take longer than the work. A pool
/// belongs to no context, so it outlives a reset.
inline cudaMemPool_t scratch_pool(uint64_t kept_bytes) {
  static std::mutex lock;
  static auto& pools = *new std::map<int, cudaMemPool_t>;  // Outlives every caller.
  const int device = current_device();
  const std::lock_guard<std::mutex> guard(lock);
  if (pools.count(device) == 0) {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = device;
    cudaMemPool_t pool = nullptr;
    throw_unless_ok(cudaMemPoolCreate(&pool, &properties));
    throw_unless_ok(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes));
    pools[device] = pool;
  }
  return pools[device];
}

/// Memory for the work that `stream` gets while it lives, or null if there is none. During a
/// capture it belongs to the graph.
inline std::shared_ptr<void> allocate_for_call(uint64_t bytes, uint64_t kept_bytes,
                                               cudaStream_t stream) {
  const relaxed_capture relaxed;
  if (!is_capturing(stream) && !frees_in_order(stream)) return device_queue(stream).allocate(bytes);
  void* memory = nullptr;
  cudaMemPool_t pool = scratch_pool(kept_bytes);
  if (!has_room(driver().allocate_from_pool.of(&memory, bytes, pool, stream))) {
    throw_unless_ok(cudaMemPoolTrimTo(pool, 0));
    return nullptr;
  }
  return {memory, [stream](void* address) { cudaFreeAsync(address, stream); }};
}

}  // namespace warpmod::detail
