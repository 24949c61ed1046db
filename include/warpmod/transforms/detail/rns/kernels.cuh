// The kernels of residue number systems. Each warp works alone, on one tile.
#pragma once

#include <warpmod/detail/byte_product.cuh>
#include <warpmod/detail/global_memory.hpp>
#include <warpmod/transforms/detail/rns/compose.hpp>
#include <warpmod/transforms/detail/rns/launch.hpp>

namespace warpmod::detail {

/// A table's matrix times one tile, on the tensor cores.
///
/// With g = lane / 4 and t = lane % 4, a lane has the points g, g + 8, g + 16 and g + 24. Of those
/// it loads octet t of each step, and stores target t of each group. That is how the operands of
/// add_byte_product lie, so no data passes between lanes.
///
/// Sources and outputs are marked as streaming, so that the weights stay in the L1 cache.
template <class Word, uint32_t Steps, bool FromLimbs>
class tile_product {
  using table_type = rns_table<Word>;
  static constexpr int planes = table_type::planes;
  static constexpr uint32_t octet_words = table_type::octet_words;
  static constexpr int own_points = rns_tile_points / 8;

 public:
  __device__ tile_product(const warpmod_rns_job& job, uint64_t polynomial, uint64_t first_point)
      : table_{job.table}, points_(job.points) {
    const uint64_t point = first_point + threadIdx.x % 32 / 4;
    const uint64_t first_source = FromLimbs ? (polynomial * points_ + point) * table_.sources
                                            : polynomial * table_.sources * points_ + point;
    input_ = static_cast<const Word*>(job.input) + first_source;
    const uint64_t first_row = polynomial * table_.targets + threadIdx.x % 4;
    output_ = static_cast<Word*>(job.output) + first_row * points_ + point;
    points_left_ =
        point < points_ ? low_half(lesser<uint64_t>(points_ - point, rns_tile_points)) : 0;
  }

  __device__ void run() {
    WARPMOD_NO_UNROLL
    for (uint32_t chunk = 0; chunk < table_.chunks; ++chunk) {
      load(chunk);
      if constexpr (!FromLimbs) scale(chunk);
      Word* row = output_;
      WARPMOD_NO_UNROLL
      for (uint32_t group = 0; group < table_.groups(); ++group) {
        multiply(chunk, group, row);
        row += table_type::group_targets * points_;
      }
    }
  }

 private:
  [[nodiscard]] __device__ bool has_point(int k) const { return 8U * k < points_left_; }

  /// Past the last source this repeats it, since the weights there are 0.
  [[nodiscard]] __device__ uint32_t own_source(uint32_t step, uint32_t word) const {
    const uint32_t octet = 4 * step + threadIdx.x % 4;
    return lesser(octet * octet_words + word, table_.sources - 1);
  }

  /// All loads go out before the first is used.
  __device__ void load(uint32_t chunk) {
    WARPMOD_UNROLL
    for (uint32_t step = 0; step < Steps; ++step) {
      WARPMOD_UNROLL
      for (uint32_t word = 0; word < octet_words; ++word) {
        const uint32_t source = own_source(chunk * Steps + step, word);
        const Word* row = input_ + (FromLimbs ? source : source * points_);
        WARPMOD_UNROLL
        for (int k = 0; k < own_points; ++k) {
          const Word* at = row + 8 * k * (FromLimbs ? table_.sources : 1);
          sources_[step][k][word] = has_point(k) ? detail::load<traffic::once>(at) : 0;
        }
      }
    }
  }

  __device__ void scale(uint32_t chunk) {
    WARPMOD_UNROLL
    for (uint32_t step = 0; step < Steps; ++step) {
      WARPMOD_UNROLL
      for (uint32_t word = 0; word < octet_words; ++word) {
        const uint32_t source = own_source(chunk * Steps + step, word);
        const rns_scale<Word> scale = table_.scales()[source];
        WARPMOD_UNROLL
        for (int k = 0; k < own_points; ++k) {
          sources_[step][k][word] = scale(sources_[step][k][word]);
        }
      }
    }
  }

  /// The low or the high four bytes of this lane's octet.
  [[nodiscard]] __device__ uint32_t half_octet(uint32_t step, int k, int half) const {
    if constexpr (is_wide<Word>) {
      return half == 0 ? low_half(sources_[step][k][0]) : high_half(sources_[step][k][0]);
    } else {
      return sources_[step][k][half];
    }
  }

  /// One chunk's share of one group's outputs. Chunks after the first add to what is there.
  __device__ void multiply(uint32_t chunk, uint32_t group, Word* row) const {
    const uint32_t target = group * table_type::group_targets + threadIdx.x % 4;
    const plane_modulus<Word> p = table_.plane_moduli()[lesser(target, table_.targets - 1)];
    const uint32_t first = (chunk * table_.groups() + group) * Steps * table_type::step_fragments;
    const auto* fragments =
        reinterpret_cast<const uint4*>(table_.fragments() + first) + threadIdx.x % 32;
    // A product has two of a lane's points as its rows, and two planes as its columns.
    array<uint32_t, 4> sums[own_points / 2][planes / 2]{};
    WARPMOD_UNROLL
    for (uint32_t step = 0; step < Steps; ++step) {
      WARPMOD_UNROLL
      for (int pair = 0; pair < planes / 2; pair += 2, fragments += 32) {
        const uint4 weights = __ldg(fragments);
        WARPMOD_UNROLL
        for (int k = 0; k < own_points; k += 2) {
          const array<uint32_t, 4> rows{half_octet(step, k, 0), half_octet(step, k + 1, 0),
                                        half_octet(step, k, 1), half_octet(step, k + 1, 1)};
          add_byte_product(sums[k / 2][pair], rows, {weights.x, weights.y});
          add_byte_product(sums[k / 2][pair + 1], rows, {weights.z, weights.w});
        }
      }
    }

    Word results[own_points];
    WARPMOD_UNROLL
    for (int k = 0; k < own_points; ++k) {
      array<uint32_t, planes> own{};
      WARPMOD_UNROLL
      for (int plane = 0; plane < planes; ++plane) {
        own[plane] = sum_at(sums[k / 2][plane / 2], k % 2, plane % 2);
      }
      results[k] = p.reduce(own);
    }
    const bool has_target = target < table_.targets;
    if (chunk != 0 && has_target) {
      WARPMOD_UNROLL
      for (int k = 0; k < own_points; ++k) {
        if (has_point(k)) results[k] = add_mod(results[k], row[8 * k], p.modulus());
      }
    }
    WARPMOD_UNROLL
    for (int k = 0; k < own_points; ++k) {
      if (has_target && has_point(k)) detail::store<traffic::once>(row + 8 * k, results[k]);
    }
  }

  table_type table_;
  uint64_t points_;
  const Word* input_;     ///< Source 0 of this lane's first point.
  Word* output_;          ///< Its first target there.
  uint32_t points_left_;  ///< From this lane's first, as far as the tile goes.
  Word sources_[Steps][own_points][octet_words];
};

struct tile_place {
  uint64_t polynomial;  ///< The last block's spare warps are past the last one.
  uint64_t first_point;
};

__device__ inline tile_place own_tile(const warpmod_rns_job& job) {
  const uint64_t tile = uint64_t{blockIdx.x} * (rns_threads / 32) + threadIdx.x / 32;
  const auto place = newton_unsigned(tile, rns_tiles_in(job.points), integer);
  return {place.first, place.second * rns_tile_points};
}

/// The blocks whose registers an SM should have room for. Longer chunks would spill with eight.
template <uint32_t Steps>
inline constexpr int resident_rns_blocks = Steps <= 6 ? 8 : 6;

/// Converts, or with FromLimbs decomposes, by a table whose chunks have `Steps` steps.
template <class Word, uint32_t Steps, bool FromLimbs>
__global__ void __launch_bounds__(rns_threads, resident_rns_blocks<Steps>)
    rns_multiply(const warpmod_rns_job job) {
  const auto [polynomial, first] = own_tile(job);
  if (polynomial >= job.polynomials) return;
  tile_product<Word, Steps, FromLimbs>(job, polynomial, first).run();
}

/// Composes, or decomposes numbers of any length, with a thread for each.
template <class Word, unsigned Op>
__global__ void __launch_bounds__(rns_threads, resident_rns_blocks<1>)
    rns_by_threads(const warpmod_rns_job job) {
  const auto [polynomial, first] = own_tile(job);
  const uint64_t point = first + threadIdx.x % 32;
  if (polynomial < job.polynomials && point < job.points) run_at<Word, Op>(job, polynomial, point);
}

}  // namespace warpmod::detail
