// Long numbers by many moduli, as a product of byte matrices.
//
// A number is congruent to the sum of each byte times its place modulo q. byte_planes.hpp turns
// that into one small dot product for each byte of q, and tensor cores do thousands at once.
#pragma once

#include <warpmod/detail/byte_product.cuh>
#include <warpmod/modular/detail/byte_planes.hpp>

#include "modular/long.cuh"

namespace warpmod::batch {

/// A lane's share of one modulus's places, over a chunk of a number. Four lanes have one modulus.
///
/// A product's rows are two planes of each of a warp's eight moduli, and its columns are eight
/// numbers.
template <class Word, class Method>
class byte_places {
 public:
  static constexpr int planes = sizeof(Word);
  /// A quad is 16 bytes of a number. A chunk has as many as 64 registers hold the places of.
  static constexpr int quads = 64 / planes;
  static_assert(16 * quads <= detail::most_row_bytes);

  /// Lane t has the quads t, t + 4, and so on.
  __device__ byte_places(const long_modulus<Word>& q, uint32_t t)
      : m_(q.state().base), by_planes_(q.modulus()) {
    constexpr int quad_powers = 4;  // `powers` has one place for every 32 bits.
    const Word four_quads = q.state().powers[4 * quad_powers];
    Word quad_place = q.state().powers[t * quad_powers];
    WARPMOD_UNROLL
    for (int quad = 0; quad < quads / 4; ++quad) {
      Word place = quad_place;
      WARPMOD_UNROLL
      for (int byte = 0; byte < 16; ++byte, place = mul_add(place, 256, 0)) {
        WARPMOD_UNROLL
        for (int plane = 0; plane < planes; ++plane) {
          fragment_word(quad, byte, plane) |= by_planes_.plane_of(place, plane) << (8 * (byte % 4));
        }
      }
      quad_place = mul_add(quad_place, four_quads, 0);
      chunk_place_ = mul_add(chunk_place_, four_quads, 0);
    }
  }

  [[nodiscard]] __device__ Word mul_add(Word a, Word b, Word c) const {
    return detail::reduce(detail::mad_wide(a, b, c), m_, Method{});
  }

  /// The place of the second chunk.
  [[nodiscard]] __device__ Word chunk_place() const { return chunk_place_; }

  /// The remainders of chunks 2t and 2t + 1 among eight. `own(i)` is this lane's i-th quad of chunk
  /// lane / 4. The whole warp must call this.
  template <class Quads>
  [[nodiscard]] __device__ array<Word, 2> remainders(Quads own) const {
    array<uint32_t, 4> sums[planes / 2]{};
    WARPMOD_UNROLL
    for (int quad = 0; quad < quads / 4; ++quad) {
      const uint4 x = own(quad);
      WARPMOD_UNROLL
      for (int pair = 0; pair < planes / 2; ++pair) {
        detail::add_byte_product(sums[pair], bytes_[2 * quad][pair], {x.x, x.y});
        detail::add_byte_product(sums[pair], bytes_[2 * quad + 1][pair], {x.z, x.w});
      }
    }
    return {combine(sums, 0), combine(sums, 1)};
  }

 private:
  /// The word that holds one plane of the place of a quad's byte, in add_byte_product's order. A
  /// product takes half of a quad, and two planes as its two rows.
  __device__ uint32_t& fragment_word(int quad, int byte, int plane) {
    const int half_quad = 2 * quad + byte / 8;
    const int word_in_half = byte / 4 % 2;
    return bytes_[half_quad][plane / 2][2 * word_in_half + plane % 2];
  }

  /// The remainder of one of this lane's two chunks. Each product has its sums for two planes.
  [[nodiscard]] __device__ Word combine(const array<uint32_t, 4>* sums, int chunk) const {
    array<uint32_t, planes> own{};
    WARPMOD_UNROLL
    for (int plane = 0; plane < planes; ++plane) {
      own[plane] = detail::sum_at(sums[plane / 2], plane % 2, chunk);
    }
    return by_planes_.reduce(own);
  }

  const detail::modulus_state_t<Word> m_;
  const detail::plane_modulus<Word> by_planes_;
  array<uint32_t, 4> bytes_[quads / 2][planes / 2]{};
  Word chunk_place_ = 1;
};

/// The 16 bytes of a number from limb `first`, with zeros past its end.
template <class F>
__device__ __forceinline__ uint4 load_quad(const typename F::number& number, uint64_t first) {
  constexpr int count = 16 / sizeof(typename F::limb);
  typename F::limb x[count];
  WARPMOD_UNROLL
  for (int i = 0; i < count; ++i) x[i] = first + i < number.length ? number.limbs[first + i] : 0;
  if constexpr (count == 4) {
    return {x[0], x[1], x[2], x[3]};
  } else {
    return {detail::low_half(x[0]), detail::high_half(x[0]), detail::low_half(x[1]),
            detail::high_half(x[1])};
  }
}

/// The blocks whose registers an SM should have room for. Wide moduli need twice as many registers.
template <class Word>
inline constexpr int resident_blocks = detail::is_wide<Word> ? 1 : 2;

/// A block takes block_moduli moduli, and tiles of as many numbers through shared memory.
/// The grid is any multiple of the number of such groups of moduli.
template <class F, class Method>
__global__ void __launch_bounds__(WARPMOD_BLOCK_THREADS, resident_blocks<typename F::word>)
    many_remainders(const __grid_constant__ long_job<F> job) {
  using word = typename F::word;
  using places_type = byte_places<word, Method>;
  const warpmod_numbers& numbers = job.numbers;
  const uint64_t count = job.moduli_count;
  constexpr uint32_t tile = block_moduli;
  constexpr uint32_t quad_limbs = 16 / sizeof(typename F::limb);
  constexpr uint32_t chunk_limbs = places_type::quads * quad_limbs;
  __shared__ uint4 staged[places_type::quads][tile + 2];  // Padded across the banks.
  __shared__ bool is_wanted[tile];

  const auto groups = static_cast<uint32_t>((count + tile - 1) / tile);
  // A team has four threads for each modulus. With few moduli, several take turns at the numbers.
  const uint32_t teams = count <= tile / 8 ? 8 : count <= tile / 4 ? 4 : count <= tile / 2 ? 2 : 1;
  const uint32_t team_threads = WARPMOD_BLOCK_THREADS / teams;
  const uint32_t team = threadIdx.x / team_threads;
  const uint64_t row = uint64_t{blockIdx.x % groups} * tile + threadIdx.x % team_threads / 4;
  const uint32_t t = threadIdx.x % 4;
  const uint32_t g = threadIdx.x % 32 / 4;  // With t, as in byte_product.cuh.
  const bool warp_has_rows = row - g < count;
  const places_type places(job.moduli[detail::lesser(row, count - 1)], t);

  // Four threads stage each number, so that neighbours read neighbouring limbs.
  const uint32_t slot = numbers.limb_step == 1 ? threadIdx.x / 4 : threadIdx.x % tile;
  const uint32_t part = numbers.limb_step == 1 ? t : threadIdx.x / tile;

  const uint64_t stride = uint64_t{gridDim.x / groups} * tile;
  for (uint64_t first = uint64_t{blockIdx.x / groups} * tile; first < numbers.count;
       first += stride) {
    const bool exists = first + slot < numbers.count;
    const auto number = exists ? whole_number<F>(job, first + slot) : typename F::number{};
    if (exists && !number.is_valid) reject_number(numbers, first + slot);
    word* output = static_cast<word*>(numbers.remainders) + row * numbers.count + first + 2 * t;
    word weight = 1;
    uint64_t start = 0;
    do {
      if (part == 0) is_wanted[slot] = number.is_valid;
      WARPMOD_UNROLL
      for (uint32_t k = 0; k < places_type::quads; k += 4) {
        staged[k + part][slot] = load_quad<F>(number, start + (k + part) * quad_limbs);
      }
      __syncthreads();
#pragma unroll 2
      for (uint32_t i = 8 * team; warp_has_rows && i < tile; i += 8 * teams) {
        const auto found = places.remainders([&](int k) { return staged[4 * k + t][i + g]; });
        for (int j = 0; j < 2; ++j) {
          if (row >= count || !is_wanted[i + 2 * t + j]) continue;
          output[i + j] = start == 0 ? found[j] : places.mul_add(found[j], weight, output[i + j]);
        }
      }
      weight = places.mul_add(weight, places.chunk_place(), 0);
      start += chunk_limbs;
    } while (__syncthreads_or(start < number.length) != 0);
  }
}

}  // namespace warpmod::batch
