// A power table in device memory, through the CUDA runtime.
#pragma once

#include <vector>

#include <warpmod/detail/device_queue.cuh>
#include <warpmod/tables/detail/build_kernel.cuh>
#include <warpmod/tables/detail/pair_listing.hpp>
#include <warpmod/tables/pow_table.hpp>

namespace warpmod {

/// A power table on the current device. Its constructors throw table_error on failure. Copies share
/// their arrays.
///
///     const device_pow_table<uint32_t> table(65521, {1, 100}, {1, 10});
///     kernel<<<blocks, threads>>>(table.view());
///
/// With no stream, the constructor waits for the build. With one it only enqueues the build there,
/// and you order any other stream against that. The destructor of the last copy waits for the
/// device.
template <class T>
class device_pow_table {
 public:
  /// Builds on the device.
  template <class N, class Method = automatic_t>
  device_pow_table(N modulus, closed_range bases, closed_range exponents,
                   cudaStream_t stream = nullptr, Method /*method*/ = {})
      : view_(detail::plan_or_refuse<T>(modulus, bases, exponents)),
        context_(detail::device_queue(stream).context()) {
    const detail::device_queue queue(stream);
    const uint64_t scratch_bytes = detail::build_plan<T>{{view_, nullptr}}.scratch_bytes();
    std::shared_ptr<void> scratch = queue.allocate_scratch(scratch_bytes);
    if (scratch) arrays_ = queue.allocate(view_.bytes());
    if (!arrays_) refuse(queue, view_.bytes() + scratch_bytes, std::move(scratch));
    view_ = view_.at(arrays_.get());
    detail::build_plan<T>{{view_, scratch.get()}}.for_each_launch([&](const auto& launch) {
      const auto kernel = detail::build_kernel<T, Method>(launch.kernel);
      detail::throw_unless_ok(detail::enqueue(kernel, launch, queue.stream()));
    });
    queue.finish();
  }

  /// Uploads a table that was built on the host, and waits for the copy.
  explicit device_pow_table(const pow_table<T>& table, cudaStream_t stream = nullptr)
      : context_(detail::device_queue(stream).context()) {
    const detail::device_queue queue(stream);
    arrays_ = queue.allocate(table.bytes());
    if (!arrays_) refuse(queue, table.bytes(), nullptr);
    queue.upload(arrays_.get(), table.state().data, table.bytes());
    view_ = table.at(arrays_.get());
  }

  /// For kernels. Valid while this table, or a copy, lives.
  [[nodiscard]] pow_table_view<T> view() const& noexcept { return view_; }
  /// A temporary table would leave the view dangling.
  void view() const&& = delete;

  /// The pairs whose power is `value`, for the host. Only they are copied. This waits for `stream`,
  /// and the table's device must be current. If the table was built on a stream, name that one.
  template <class Value>
  [[nodiscard]] std::vector<power_pair> pairs(Value value, cudaStream_t stream = nullptr) const {
    if (!detail::fits<T>(value)) return {};
    context_.check_current();
    const detail::device_queue queue(stream);
    std::vector<power_pair> found;
    for (uint64_t count = WARPMOD_FIRST_QUERY_ROOM; count != found.size();) {
      found.resize(count);
      count = list(queue, static_cast<uint64_t>(value), found);
      if (count < found.size()) found.resize(count);
    }
    return found;
  }

 private:
  /// Fills `found` with the first pairs of a value, and returns how many the value has.
  uint64_t list(const detail::device_queue& queue, uint64_t value,
                std::vector<power_pair>& found) const {
    const uint64_t room = found.size();
    const uint64_t bytes = room * sizeof(power_pair);
    const std::shared_ptr<void> memory = queue.allocate_scratch(bytes + sizeof(uint64_t));
    if (!memory) refuse(queue, view_.bytes() + bytes, nullptr);
    auto* answer = static_cast<uint64_t*>(memory.get());
    const auto launch = detail::plan_listing({view_.state(), value, false, room, answer});
    detail::throw_unless_ok(detail::enqueue(detail::list_pairs<T>, launch, queue.stream()));

    uint64_t count = 0;
    const auto download = [&](void* to, const void* from, uint64_t size) {
      detail::throw_unless_ok(
          cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToHost, queue.stream()));
    };
    download(found.data(), answer + 1, bytes);
    download(&count, answer, sizeof count);
    detail::throw_unless_ok(cudaStreamSynchronize(queue.stream()));
    return count;
  }

  [[noreturn]] static void refuse(const detail::device_queue& queue, uint64_t needed,
                                  std::shared_ptr<void> taken) {
    taken.reset();
    queue.give_back();
    detail::refuse_table(needed, "device memory ran out");
  }

  std::shared_ptr<void> arrays_;
  pow_table_view<T> view_;
  detail::device_context context_;
};

}  // namespace warpmod
