// Where a plan or a basis keeps its tables. They are always built on the host.
#pragma once

#include <warpmod/detail/host_memory.hpp>
#include <warpmod/setup_error.hpp>

namespace warpmod::detail {

[[noreturn]] inline void refuse_tables(uint64_t bytes, const std::string& place) {
  throw setup_error("the tables need " + std::to_string(bytes) + " bytes, but " + place +
                    " memory ran out");
}

/// Tables that stay on the host. Copies share them.
class host_tables {
 public:
  /// The last argument of a call, where a device has a stream.
  struct stream {};

  /// Calls `build` with `bytes` of memory. Only a device has a use for `zeros` after them.
  template <class Build>
  host_tables(uint64_t bytes, uint64_t /*zeros*/, stream /*none*/, Build build) {
    if (host_has_room(bytes)) memory_ = allocate_on_host(bytes);
    if (!memory_) refuse_tables(bytes, "host");
    build(memory_.get());
  }

  [[nodiscard]] void* get() const noexcept { return memory_.get(); }

 private:
  std::shared_ptr<void> memory_;
};

}  // namespace warpmod::detail
