// The launches that fill a buffer with draws.
#pragma once

#include <warpmod/detail/launch.hpp>
#include <warpmod/random/detail/drawing.hpp>
#include <warpmod/random/detail/fill_job.hpp>

namespace warpmod::detail {

inline constexpr uint32_t fill_threads = 256;
inline constexpr uint32_t line_bytes = 128;

/// The launch's `kernel` is its run length. `resident_blocks` are enough to fill the device once.
WARPMOD_HD constexpr warpmod_launch<warpmod_fill> fill_launch(const warpmod_fill& job,
                                                              uint64_t resident_blocks) noexcept {
  // Skipping to a run costs as much as some 20 draws, so long runs are better if there are enough
  // of them to keep the device busy.
  const uint64_t long_blocks = job.count / (fill_threads * WARPMOD_LONG_RUN);
  const uint32_t run = long_blocks > resident_blocks / 8 ? WARPMOD_LONG_RUN : WARPMOD_SHORT_RUN;
  const uint32_t in_block = fill_threads * run;
  return {run, fill_threads, job.count / in_block + uint64_t{job.count % in_block != 0}, 0, job};
}

#ifndef __CUDACC_RTC__

/// What is left of a job after `count` of its draws.
template <unsigned Draw>
warpmod_fill rest_of(const warpmod_fill& job, uint64_t count) noexcept {
  mrg32k3a generator(trusted(job.generator));
  array<uint32_t, 2> spare{job.spare[0], job.spare[1]};
  if constexpr (is_normal(Draw)) {
    auto normal = normal_draws<drawn_t<Draw>>::from_words(spare);
    normal.skip(generator, count);
    spare = normal.to_words();
  } else {
    generator.skip(count);
  }
  return {generator.state(),
          {spare[0], spare[1]},
          static_cast<drawn_t<Draw>*>(job.output) + count,
          job.count - count};
}

/// Calls `launch` with each launch of a job that is not empty, in order.
///
/// Long runs are three times slower if each of their stores writes parts of two cache lines. So the
/// draws before the first whole line get a launch of their own.
template <unsigned Draw, class Launch>
void plan_fill(const warpmod_fill& job, uint64_t resident_blocks, Launch launch) {
  const warpmod_launch<warpmod_fill> whole = fill_launch(job, resident_blocks);
  const uint64_t bytes_to_line = (0 - reinterpret_cast<uint64_t>(job.output)) % line_bytes;
  warpmod_fill head = job;
  head.count = bytes_to_line / sizeof(drawn_t<Draw>);
  if (whole.kernel == WARPMOD_SHORT_RUN || head.count == 0) return launch(whole);
  launch(fill_launch(head, resident_blocks));
  launch(fill_launch(rest_of<Draw>(job, head.count), resident_blocks));
}

#endif

}  // namespace warpmod::detail
