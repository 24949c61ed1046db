// Device memory for one call that only enqueues.
#pragma once

#include <map>
#include <mutex>

#include <warpmod/detail/device_queue.cuh>

namespace warpmod::detail {

/// The current context's pool, which keeps up to `kept_bytes` between calls. The default pool gives
/// all back at each synchronisation, and mapping it again can take longer than the work.
inline cudaMemPool_t scratch_pool(uint64_t kept_bytes) {
  static std::mutex lock;
  static auto& pools = *new std::map<unsigned long long, cudaMemPool_t>;  // Outlives every caller.
  void* context = nullptr;
  unsigned long long id = 0;
  throw_unless_ok(driver().get_context.of(&context));
  throw_unless_ok(driver().get_id.of(context, &id));
  const std::lock_guard<std::mutex> guard(lock);
  cudaMemPool_t& pool = pools[id];
  if (pool == nullptr) {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = current_device();
    throw_unless_ok(cudaMemPoolCreate(&pool, &properties));
    throw_unless_ok(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes));
  }
  return pool;
}

/// Memory for the work that `stream` gets while it lives, or null if there is none. During a
/// capture it belongs to the graph.
inline std::shared_ptr<void> allocate_for_call(uint64_t bytes, uint64_t kept_bytes,
                                               cudaStream_t stream) {
  const relaxed_capture relaxed;
  if (!is_capturing(stream) && !frees_in_order(stream)) return device_queue(stream).allocate(bytes);
  void* memory = nullptr;
  if (!has_room(driver().allocate_from_pool.of(&memory, bytes, scratch_pool(kept_bytes), stream)))
    return nullptr;
  return {memory, [stream](void* address) { cudaFreeAsync(address, stream); }};
}

}  // namespace warpmod::detail
