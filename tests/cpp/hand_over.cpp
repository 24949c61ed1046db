// The wait between the blocks of a split transform, with a thread for each block that is running.
#include <atomic>
#include <thread>

#include <warpmod/transforms/detail/ntt/launch_plan.hpp>

#include "check.hpp"

/// A block of one thread.
struct host_block {
  static bool is_first_thread() { return true; }
  static void sync() {}
  static void wait_for(const uint32_t* counter, uint32_t least) {
    while (__atomic_load_n(counter, __ATOMIC_ACQUIRE) < least) std::this_thread::yield();
  }
  /// As atomicInc. Returns what it found.
  // NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it.
  static uint32_t count_up(uint32_t* counter, uint32_t last) {
    uint32_t seen = 0;
    while (!__atomic_compare_exchange_n(counter, &seen, seen >= last ? 0 : seen + 1, true,
                                        __ATOMIC_ACQ_REL, __ATOMIC_RELAXED))
      continue;
    return seen;
  }
  static void announce(uint32_t* counter, uint32_t last) { count_up(counter, last); }
};

/// Whether each second half started after all first halves of its transform.
bool keeps_order(const warpmod_launch<warpmod_ntt_step>& launch, int resident) {
  const warpmod_ntt_step& step = launch.arguments;
  const auto blocks = static_cast<uint32_t>(launch.blocks);
  std::vector<std::atomic<uint32_t>> done(step.tiles >> step.column_levels);
  std::atomic<uint32_t> started = 0;
  std::atomic<uint32_t> in_order = 0;
  const auto multiprocessor = [&] {
    while (started++ < blocks) {
      const uint32_t block = host_block::count_up(step.counters, blocks - 1);
      // A few blocks are so slow that the others would overtake them.
      if (block % 13 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
      if (block < step.tiles) ++done[block >> step.column_levels];
      detail::hand_over<host_block>(step, block);
      if (block >= step.lag)
        in_order += done[(block - step.lag) >> step.column_levels] == 1U << step.column_levels;
    }
  };
  std::vector<std::thread> threads(static_cast<size_t>(resident));
  for (std::thread& thread : threads) thread = std::thread(multiprocessor);
  for (std::thread& thread : threads) thread.join();
  return in_order == step.tiles;
}

void run(checker& check) {
  std::vector<uint32_t> counters(WARPMOD_NTT_COUNTERS);
  std::vector<uint32_t> data(40 << 16);
  const uint64_t prime = 65537;
  for (const uint64_t points : {1U << 13, 1U << 16}) {
    const warpmod_ntt plan{data.data(), 1,
                           detail::make_shape(points, 32, false, WARPMOD_FOR_INTEGER)};
    const auto test = [&](const auto& launch) {
      CHECK(launch.arguments.counters != nullptr);
      for (const int resident : {1, 3, 8}) CHECK(keeps_order(launch, resident));
      CHECK(counters == std::vector<uint32_t>(counters.size()));
    };
    detail::launch_plan<uint32_t, decltype(test)>({8, counters.data()}, test)
        .add(plan, &prime, {data.data(), data.data(), nullptr, 40, WARPMOD_NTT_FORWARD});
  }
}
