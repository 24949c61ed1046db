// The launches that build a power table on a device.
#pragma once

#include <warpmod/detail/launch.hpp>
#include <warpmod/tables/detail/build_step.hpp>
#include <warpmod/tables/detail/pow_table_builder.hpp>

namespace warpmod::detail {

/// Each block owns a tile of the keys. A pass counts each tile's digits, sums the counts, and then
/// moves the keys.
template <class T>
struct build_plan : pow_table_builder<T> {
  using pow_table_builder<T>::table;
  using pow_table_builder<T>::digits;

  static constexpr uint32_t threads = digits;  // A thread keeps the books for one digit.
  /// As many as fit 32 KiB of shared memory a block.
  static constexpr uint32_t keys_per_thread = 32768 / threads / pow_table_view<T>::pair_bytes;
  static constexpr uint32_t tile = threads * keys_per_thread;

  [[nodiscard]] WARPMOD_HD constexpr uint32_t tiles() const noexcept {
    return (table.size() + tile - 1) / tile;
  }

  /// The arrays, and then for each digit a count per tile and a total.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t scratch_bytes() const noexcept {
    return this->array_bytes() + (uint64_t{tiles()} + 1) * digits * sizeof(uint32_t);
  }

#ifndef __CUDACC_RTC__
  /// Calls `enqueue` with each launch of build_pow_table, in order.
  template <class Enqueue>
  void for_each_launch(Enqueue enqueue) const {
    const auto step = [&](int pass, warpmod_build_phase phase, uint32_t blocks) {
      enqueue(warpmod_launch<warpmod_build_step>{
          0, threads, blocks, 0, {table.state(), this->scratch, pass, phase}});
    };
    for (int pass = 0; pass < this->passes() && tiles() != 0; ++pass) {
      step(pass, WARPMOD_COUNT_DIGITS, tiles());
      step(pass, WARPMOD_SUM_COUNTS, digits);
      step(pass, WARPMOD_MOVE_KEYS, tiles());
    }
    step(0, WARPMOD_WRITE_DIRECTORY, tiles() + digits);  // It takes any grid.
  }
#endif
};

}  // namespace warpmod::detail
