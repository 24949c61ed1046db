// The kernel that fills a buffer with one stream, in order.
#pragma once

#include <warpmod/random/detail/drawing.hpp>
#include <warpmod/random/detail/fill_plan.hpp>

namespace warpmod::detail {

/// One thread's run of Length draws, which it makes a cache line at a time.
template <unsigned Draw, uint32_t Length>
class draw_runs {
 public:
  using drawn = drawn_t<Draw>;
  static constexpr uint32_t length = Length;
  static constexpr uint32_t line = line_bytes / sizeof(drawn);

  /// The run that starts at the job's draw number `first`.
  __device__ draw_runs(const warpmod_fill& job, uint64_t first)
      : generator_(trusted(job.generator)) {
    if constexpr (is_normal(Draw)) {
      auto normal = normal_draws<drawn>::from_words({job.spare[0], job.spare[1]});
      normal.skip(generator_, first);
      has_spare_ = normal.has_spare();
      if (has_spare_) spare_ = normal(generator_);
    } else {
      generator_.skip(first);
    }
  }

  /// Writes `line` draws, and may write one more.
  template <class Method>
  __device__ void next_line(drawn* to, Method method) {
    if constexpr (is_normal(Draw)) {
      // After a spare, the pairs are one place later, and the last one leaves the next spare.
      to[0] = spare_;
      if (has_spare_) ++to;
      WARPMOD_UNROLL
      for (uint32_t i = 0; i < line; i += 2) {
        const array<drawn, 2> pair = normal_draws<drawn>::pair(generator_, method);
        to[i] = pair[0];
        to[i + 1] = spare_ = pair[1];
      }
    } else {
      WARPMOD_UNROLL
      for (uint32_t i = 0; i < line; ++i) to[i] = next_draw<Draw>(generator_, method);
    }
  }

 private:
  mrg32k3a generator_;
  bool has_spare_ = false;
  drawn spare_ = 0;
};

/// Each thread skips to its own run. A warp passes its draws through shared memory, so that it
/// writes whole lines. Needs a thread for each run.
template <class Runs, class Method>
__global__ void __launch_bounds__(fill_threads) fill(const warpmod_fill job) {
  using drawn = typename Runs::drawn;
  constexpr uint32_t run = Runs::length;
  constexpr uint32_t line = Runs::line;
  __shared__ drawn lines[fill_threads][line + 1];  // Padded across the banks.
  auto* output = static_cast<drawn*>(job.output);
  const uint64_t count = job.count;
  const uint32_t lane = threadIdx.x % 32;
  const uint64_t first = (uint64_t{blockIdx.x} * fill_threads + threadIdx.x - lane) * run;
  if (first >= count) return;
  Runs draws(job, first + lane * run);

  // A warp's store covers 32 / line threads' lines. `own` is this lane's place in the first store.
  const auto* from = &lines[threadIdx.x - lane + lane / line][lane % line];
  const uint32_t own = lane / line * run + lane % line;
  const auto left = static_cast<uint32_t>(lesser<uint64_t>(count - first, 32 * run));
  WARPMOD_NO_UNROLL
  for (uint32_t done = 0; done < run && done < left; done += line) {
    draws.next_line(lines[threadIdx.x], Method{});
    __syncwarp();
    auto* to = output + first + own + done;
    const auto write = [&](bool is_whole) {
      WARPMOD_UNROLL
      for (uint32_t row = 0; row < 32; row += 32 / line) {
        if (is_whole || own + done + row * run < left) to[row * run] = from[row * (line + 1)];
      }
    };
    left == 32 * run ? write(true) : write(false);
    __syncwarp();
  }
}

}  // namespace warpmod::detail
