// The one launch that runs a job on a device.
#pragma once

#include <warpmod/detail/launch.hpp>
#include <warpmod/detail/word.hpp>
#include <warpmod/transforms/detail/rns/job.hpp>

namespace warpmod::detail {

inline constexpr uint32_t rns_threads = 64;
/// A warp takes a tile: this many neighbouring points of one polynomial.
inline constexpr uint32_t rns_tile_points = 32;

WARPMOD_HD constexpr uint64_t rns_tiles_in(uint64_t points) noexcept {
  return (points + rns_tile_points - 1) / rns_tile_points;
}

/// Whether a job is a product with the table's matrix. In any other, each number is worked alone.
WARPMOD_HD constexpr bool is_matrix_product(warpmod_rns_op op,
                                            const warpmod_rns_job& job) noexcept {
  return op != WARPMOD_RNS_COMPOSE && job.limbs == job.table.limbs;
}

/// For at least one point. The kernel's number is the steps in a chunk of a matrix product, or 0.
WARPMOD_HD constexpr warpmod_launch<warpmod_rns_job> plan_rns_launch(
    warpmod_rns_op op, const warpmod_rns_job& job) noexcept {
  constexpr uint64_t warps = rns_threads / 32;
  const uint64_t blocks = (rns_tiles_in(job.points) * job.polynomials + warps - 1) / warps;
  return {is_matrix_product(op, job) ? job.table.chunk_steps : 0, rns_threads, blocks, 0, job};
}

}  // namespace warpmod::detail
