// The launch that fills a buffer with draws.
#pragma once

#include <warpmod/detail/config.hpp>
#include <warpmod/detail/launch.hpp>
#include <warpmod/random/detail/fill_job.hpp>

namespace warpmod::detail {

inline constexpr uint32_t fill_threads = 256;

/// The launch's `kernel` is its run length. `resident_blocks` are enough to fill the device once.
WARPMOD_HD constexpr warpmod_launch<warpmod_fill> plan_fill(const warpmod_fill& job,
                                                            uint64_t resident_blocks) noexcept {
  // Skipping to a run costs as much as some 20 draws, so long runs are better if there are enough
  // of them to keep the device busy.
  const uint64_t long_blocks = job.count / (fill_threads * WARPMOD_LONG_RUN);
  const uint32_t run = long_blocks >= resident_blocks / 4 ? WARPMOD_LONG_RUN : WARPMOD_SHORT_RUN;
  const uint32_t in_block = fill_threads * run;
  return {run, fill_threads, job.count / in_block + uint64_t{job.count % in_block != 0}, 0, job};
}

}  // namespace warpmod::detail
