// The kernel that fills a buffer with one stream, in order.
#pragma once

#include "crate.hpp"
#include "random/random.hpp"

namespace warpmod::batch {

/// Each thread skips to its own run of WARPMOD_DRAWS_PER_THREAD values. A warp passes them through
/// shared memory, so that it writes whole lines. Needs a thread for each run.
template <class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS) fill(const warpmod_fill<mrg32k3a> job) {
  mrg32k3a generator = job.generator;
  using drawn = decltype(F::next(generator, Method{}));
  auto* output = static_cast<drawn*>(job.output);
  const uint64_t count = job.count;
  constexpr uint32_t run = WARPMOD_DRAWS_PER_THREAD;
  constexpr uint32_t line = 128 / sizeof(drawn);
  __shared__ drawn lines[WARPMOD_BLOCK_THREADS][line + 1];  // Padded across the banks.
  const uint32_t lane = threadIdx.x % 32;
  const uint64_t first = (uint64_t{blockIdx.x} * WARPMOD_BLOCK_THREADS + threadIdx.x - lane) * run;
  if (first >= count) return;
  generator.skip(first + lane * run);

  // A warp's store covers 32 / line threads' lines. `own` is this lane's place in the first store.
  const auto* from = &lines[threadIdx.x - lane + lane / line][lane % line];
  const uint32_t own = lane / line * run + lane % line;
  const auto left = static_cast<uint32_t>(detail::lesser<uint64_t>(count - first, 32 * run));
  WARPMOD_NO_UNROLL
  for (uint32_t done = 0; done < run && done < left; done += line) {
    WARPMOD_UNROLL
    for (uint32_t i = 0; i < line; ++i) lines[threadIdx.x][i] = F::next(generator, Method{});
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

}  // namespace warpmod::batch
