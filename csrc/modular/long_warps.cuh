// The two ways in which a warp reduces pieces of long numbers. long_pieces.cuh hands the pieces
// out.
//
// A number is congruent to the sum of each piece's remainder times the place of its first limb.
#pragma once

#include <warpmod/modular/fast_modulus.hpp>

#include "modular/atomic_sum.cuh"
#include "modular/many_moduli.cuh"

namespace warpmod::batch {

/// Which of the warps with the same moduli this is, and how many they are.
struct warp_share {
  uint64_t index;
  uint64_t count;
};

/// The limbs from `from` to `to` of a contiguous number.
struct piece {
  uint64_t number;
  uint64_t start;  ///< Where the number is, among all limbs.
  uint64_t from;
  uint64_t to;
  bool is_whole;

  template <class F>
  [[nodiscard]] __device__ typename F::number limbs(const warpmod_numbers& numbers) const {
    return {
        {static_cast<const typename F::limb*>(numbers.limbs) + start + from, 1}, to - from, true};
  }
};

/// One modulus's row of remainders, which start at 0, and its arithmetic.
template <class F, class Method>
class remainder_row {
 public:
  using word = typename F::word;

  __device__ remainder_row(const long_job<F>& job, const long_modulus<word>& q, uint64_t row)
      : m_(detail::trusted(q.state().base)),
        limb_place_(q.state().powers[sizeof(typename F::limb) / 4]),
        output_(static_cast<word*>(job.numbers.remainders) + row * job.numbers.count) {}

  [[nodiscard]] __device__ word mul(word a, word b) const { return m_.mul(a, b, Method{}); }
  /// For a and b below the modulus.
  [[nodiscard]] __device__ word add(word a, word b) const {
    return detail::add_mod(a, b, m_.modulus());
  }
  [[nodiscard]] __device__ word place_of(uint64_t limb) const {
    return detail::power(m_, word{1}, limb_place_, limb, Method{});
  }

  __device__ void add_to(uint64_t number, word r) const {
    add_to_remainder(output_ + number, r, m_.state(), Method{});
  }

  /// Takes in the remainder of a piece.
  __device__ void add_to(const piece& part, word r) const {
    if (part.is_whole) {
      output_[part.number] = r;
    } else {
      add_to(part.number, mul(r, place_of(part.from)));
    }
  }

 private:
  const fast_modulus<word> m_;
  const word limb_place_;
  word* const output_;
};

/// One modulus, with each lane on limbs of its own. F has 32 lanes.
template <class F, class Method>
class scalar_warp {
 public:
  using word = typename F::word;
  static constexpr uint32_t moduli = 1;

  __device__ scalar_warp(const long_job<F>& job, uint64_t row)
      : numbers_(job.numbers),
        q_(job.moduli != nullptr ? job.moduli[row] : job.modulus),
        spaced_(spaced_by(q_, 32)),
        row_(job, q_, row),
        lane_place_(row_.place_of(lane() * lane_digits<F>::limbs)) {}

  /// Lane j takes the digits j, j + 32, and so on.
  __device__ void add(const piece& part) const {
    const lane_digits<F> own(part.limbs<F>(numbers_), lane());
    const word r = row_.mul(spaced_.remainder(own, own.size(), Method{}), lane_place_);
    const word sum = sum_of_every(1, r);
    if (lane() == 0) row_.add_to(part, sum);
  }

  /// Each lane takes one piece of one number, and neighbours take neighbouring numbers.
  __device__ void add_interleaved(warp_share share) const {
    const uint64_t thread = 32 * share.index + lane();
    const uint64_t pieces = 32 * share.count / numbers_.count;
    const uint64_t each = (numbers_.length + pieces - 1) / pieces;
    const uint64_t i = thread % numbers_.count;
    const uint64_t from = detail::lesser(thread / numbers_.count * each, numbers_.length);
    auto limbs = F::at(numbers_, i).limbs;
    limbs.first += from * numbers_.limb_step;
    const word r = q_.remainder(limbs, detail::lesser(each, numbers_.length - from), Method{});
    const word sum = sum_of_every(numbers_.count, row_.mul(r, row_.place_of(from)));
    if (lane() < numbers_.count) row_.add_to(i, sum);
  }

 private:
  __device__ static uint32_t lane() { return threadIdx.x % 32; }

  /// The sum of r over this lane and every `step`-th after it.
  [[nodiscard]] __device__ word sum_of_every(uint64_t step, word r) const {
    for (uint64_t distance = step; distance < 32; distance *= 2) {
      const word other = __shfl_down_sync(~0U, r, static_cast<uint32_t>(distance));
      if (lane() + distance < 32) r = row_.add(r, other);
    }
    return r;
  }

  const warpmod_numbers& numbers_;
  const long_modulus<word> q_;
  const long_modulus<word> spaced_;
  const remainder_row<F, Method> row_;
  const word lane_place_;
};

/// Eight moduli and eight columns, on the tensor cores. A column is some chunks of one number.
///
/// Lane 4g + t reads for column g, and gets the remainders of columns 2t and 2t + 1 by modulus g.
template <class F, class Method>
class tensor_warp {
 public:
  using word = typename F::word;
  static constexpr uint32_t moduli = warp_moduli;

  __device__ tensor_warp(const long_job<F>& job, uint64_t first_row)
      : tensor_warp(job, detail::lesser(first_row + g(), job.moduli_count - 1),
                    first_row + g() < job.moduli_count) {}

  /// Column g takes the chunks g, g + 8, and so on.
  __device__ void add(const piece& part) const {
    const auto r = remainders(part.limbs<F>(numbers_), g(), columns, round_place_);
    word sum = row_.mul(places_.mul_add(r[1], places_.chunk_place(), r[0]), column_place_);
    sum = row_.add(sum, __shfl_xor_sync(~0U, sum, 1));
    sum = row_.add(sum, __shfl_xor_sync(~0U, sum, 2));
    if (has_row_ && t() == 0) row_.add_to(part, sum);
  }

  /// Neighbouring columns take neighbouring numbers. The columns of a number take turns at its
  /// chunks.
  __device__ void add_interleaved(warp_share share) const {
    const uint64_t turns = columns * share.count / numbers_.count;
    const uint64_t read = columns * share.index + g();
    const auto r = remainders(F::at(numbers_, read % numbers_.count), read / numbers_.count, turns,
                              row_.place_of(turns * chunk_limbs));
    WARPMOD_UNROLL
    for (int k = 0; k < 2; ++k) {
      const uint64_t column = columns * share.index + 2 * t() + static_cast<uint32_t>(k);
      const uint64_t turn = column / numbers_.count;
      if (!has_row_ || turn >= turns) continue;
      row_.add_to(column % numbers_.count, row_.mul(r[k], row_.place_of(turn * chunk_limbs)));
    }
  }

 private:
  using places_type = byte_places<word, Method>;
  static constexpr uint32_t columns = 8;
  static constexpr uint32_t quad_limbs = 16 / sizeof(typename F::limb);
  static constexpr uint32_t chunk_limbs = places_type::quads * quad_limbs;
  using own_quads = array<uint4, places_type::quads / 4>;

  __device__ static uint32_t g() { return threadIdx.x % 32 / 4; }
  __device__ static uint32_t t() { return threadIdx.x % 4; }

  __device__ tensor_warp(const long_job<F>& job, uint64_t row, bool has_row)
      : numbers_(job.numbers),
        places_(job.moduli[row], t()),
        row_(job, job.moduli[row], row),
        column_place_(row_.place_of(2 * t() * chunk_limbs)),
        round_place_(row_.place_of(columns * chunk_limbs)),
        has_row_(has_row) {}

  /// This lane's part of a chunk.
  __device__ static own_quads load(const typename F::number& number, uint64_t chunk) {
    const uint64_t first = chunk * chunk_limbs + t() * quad_limbs;
    const bool is_plain = number.limbs.step == 1 && (chunk + 1) * chunk_limbs <= number.length &&
                          reinterpret_cast<uint64_t>(number.limbs.first) % sizeof(uint4) == 0;
    own_quads quads;
    if (is_plain) {
      const auto* own = reinterpret_cast<const uint4*>(number.limbs.first + first);
      WARPMOD_UNROLL
      for (int k = 0; k < places_type::quads / 4; ++k) quads[k] = own[4 * k];
    } else {
      WARPMOD_UNROLL
      for (int k = 0; k < places_type::quads / 4; ++k) {
        quads[k] = load_quad<F>(number, first + 4 * quad_limbs * static_cast<uint32_t>(k));
      }
    }
    return quads;
  }

  /// Horner's rule, from the top, over the chunks `first`, `first + step`, and so on. `step_place`
  /// is the place of chunk `step`. All lanes' numbers have one length.
  [[nodiscard]] __device__ array<word, 2> remainders(const typename F::number& number,
                                                     uint64_t first, uint64_t step,
                                                     word step_place) const {
    array<word, 2> sums{};
    uint64_t round = (number.length - 1) / (step * chunk_limbs);
    own_quads next = load(number, first + round * step);
    WARPMOD_NO_UNROLL
    do {
      const own_quads quads = next;
      if (round != 0) next = load(number, first + (round - 1) * step);
      const auto found = places_.remainders([&](int k) { return quads[k]; });
      WARPMOD_UNROLL
      for (int k = 0; k < 2; ++k) sums[k] = places_.mul_add(sums[k], step_place, found[k]);
    } while (round-- != 0);
    return sums;
  }

  const warpmod_numbers& numbers_;
  const places_type places_;
  const remainder_row<F, Method> row_;
  const word column_place_;  ///< Of chunk 2t.
  const word round_place_;   ///< Of chunk 8.
  const bool has_row_;
};

}  // namespace warpmod::batch
