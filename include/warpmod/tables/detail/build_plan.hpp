// The launches that build a power table on a device.
#pragma once

#include <warpmod/detail/launch.hpp>
#include <warpmod/tables/detail/build_step.hpp>
#include <warpmod/tables/detail/pow_table_builder.hpp>

namespace warpmod::detail {

/// The modulus of a warpmod_build_step for a table of T.
template <class T, class Step>
WARPMOD_HD constexpr auto& modulus_in(Step& step) noexcept {
  if constexpr (is_wide<T>) {
    return step.wide_modulus;
  } else {
    return step.narrow_modulus;
  }
}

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

  /// The arrays, then for each digit a count per tile and a total, and then a flag.
  [[nodiscard]] WARPMOD_HD constexpr uint64_t scratch_bytes() const noexcept {
    return this->array_bytes() + ((uint64_t{tiles()} + 1) * digits + 1) * sizeof(uint32_t);
  }

#ifndef __CUDACC_RTC__
  /// Calls `enqueue` with each launch, in order.
  ///
  /// The host does not wait to learn whether a second try is needed, so its launches are always
  /// enqueued. They cost some microseconds each, which only a large table repays.
  template <class Enqueue>
  void for_each_launch(Enqueue enqueue) const {
    constexpr uint32_t large_table = 1 << 21;
    const bool skips = table.size() >= large_table && this->first_needed_pass() >= 2;
    warpmod_build_step step{table.state(), {}, {}, this->scratch, 0, 0, {}, false};
    modulus_in<T>(step) = make_modulus(table.modulus());

    const auto launch = [&](warpmod_build_kernel kernel, warpmod_build_phase phase,
                            uint32_t blocks) {
      step.phase = phase;
      enqueue(warpmod_launch<warpmod_build_step>{kernel, threads, blocks, 0, step});
    };
    const auto sort = [&](int first_pass) {
      step.first_pass = first_pass;
      for (step.pass = first_pass; step.pass < this->passes() && tiles() != 0; ++step.pass) {
        if (step.pass == first_pass) {
          launch(WARPMOD_MAKING_KERNEL, WARPMOD_MAKE_KEYS, tiles());
        } else {
          launch(WARPMOD_LIGHT_KERNEL, WARPMOD_COUNT_DIGITS, tiles());
        }
        launch(WARPMOD_LIGHT_KERNEL, WARPMOD_SUM_COUNTS, digits);
        launch(WARPMOD_MOVING_KERNEL, WARPMOD_MOVE_KEYS, tiles());
      }
    };

    sort(skips ? this->first_needed_pass() : 0);
    if (skips) {
      launch(WARPMOD_LIGHT_KERNEL, WARPMOD_MEND_RUNS, tiles());
      step.is_second_try = true;
      sort(0);
      step.is_second_try = false;
    }
    // Each thread starts with a search of all keys, which a large table spreads over many cells.
    const uint32_t cells = table.state().buckets + table.state().filter_words;
    const uint32_t blocks = cells / threads + 1;
    launch(WARPMOD_LIGHT_KERNEL, WARPMOD_INDEX_KEYS, lesser(blocks, 1024 + blocks / 16));
  }
#endif
};

}  // namespace warpmod::detail
