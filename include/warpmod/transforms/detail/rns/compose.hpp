// One long number from its residues, by the Chinese remainder theorem, and the way back.
#pragma once

#include <warpmod/transforms/detail/rns/table.hpp>

namespace warpmod::detail {

/// The x in [0, Q) with these residues, which are `step` words apart and need not be reduced.
///
/// 1. With y[i] the scaled residues, the sum of y[i] * Q / q[i] is x + v Q, where v is the whole
///    part of the sum of y[i] / q[i].
/// 2. Each such ratio is estimated at most 2^-15 over, so 1024 of them give v or v + 1.
/// 3. Taking off that many Q leaves x or x - Q. One more limb than Q has shows the sign.
template <class Word, class T>
WARPMOD_HD void compose_number(const rns_table<Word>& table, const T* residues, uint64_t step,
                               uint64_t* limbs) noexcept {
  constexpr uint32_t strip = rns_table<Word>::strip_limbs;
  const auto scaled = [&](uint32_t i) { return table.scales()[i](residues[i * step]); };
  uint64_t ratios = 0;
  for (uint32_t i = 0; i < table.targets; ++i) {
    ratios += table.plane_moduli()[i].ratio_of(scaled(i)) + (uint64_t{1} << 33);
  }
  const uint64_t multiple = ratios >> 48;

  // A strip of limbs stays in registers. Scaling again for each needs no memory for the y[i].
  const uint64_t* negated_product = table.cofactors() + table.targets * table.row_limbs();
  uint128 carry{};
  bool is_negative = false;
  for (uint32_t first = 0; first < table.row_limbs(); first += strip) {
    product_sum<uint64_t> sums[strip]{};
    const auto add_row = [&](uint64_t factor, const uint64_t* row) {
      WARPMOD_UNROLL
      for (uint32_t k = 0; k < strip; ++k) sums[k].add(factor, row[first + k]);
    };
    for (uint32_t i = 0; i < table.targets; ++i) {
      add_row(scaled(i), table.cofactors() + i * table.row_limbs());
    }
    add_row(multiple, negated_product);
    WARPMOD_UNROLL
    for (uint32_t k = 0; k < strip; ++k) {
      const uint128 column = sums[k].low + carry;
      carry = {column.high, sums[k].carries + uint64_t{column < carry}};
      if (first + k < table.limbs) limbs[first + k] = column.low;
      is_negative = column.low != 0;  // The last limb decides.
    }
  }

  bool borrows = false;
  for (uint32_t k = 0; is_negative && k < table.limbs; ++k) {
    const uint64_t limb = limbs[k];
    limbs[k] = limb - negated_product[k] - uint64_t{borrows};
    borrows = limb < negated_product[k] || (borrows && limb == negated_product[k]);
  }
}

/// Word i of a long number.
template <class Word>
WARPMOD_HD Word word_of(const uint64_t* limbs, uint64_t i) noexcept {
  constexpr uint32_t per_limb = 8 / sizeof(Word);
  return static_cast<Word>(limbs[i / per_limb] >> (32 * (i % per_limb)));
}

/// The residues of a number of any length, `step` words apart. The table has the places for a piece
/// as long as Q, and Horner's rule joins the pieces.
template <class Word, class T>
WARPMOD_HD void decompose_number(const rns_table<Word>& table, const uint64_t* limbs,
                                 uint64_t length, T* residues, uint64_t step) noexcept {
  const uint64_t words = length * table.octet_words;
  const uint64_t pieces = (words + table.sources - 1) / table.sources;
  for (uint32_t j = 0; j < table.targets; ++j) {
    const fast_modulus<Word>& q = table.target_moduli()[j];
    const Word* const places = table.weights(j);
    const Word piece_place =
        pieces > 1 ? q.mul(places[table.sources - 1], q.state().radix, integer) : 0;
    Word rest = 0;
    for (uint64_t piece = pieces; piece-- != 0;) {
      accumulator<Word> sum;
      sum.add(rest, piece_place);
      const uint64_t first = piece * table.sources;
      const uint32_t count = low_half(lesser<uint64_t>(table.sources, words - first));
      for (uint32_t i = 0; i < count; ++i) sum.add(word_of<Word>(limbs, first + i), places[i]);
      rest = q.reduce(sum, integer);
    }
    residues[j * step] = rest;
  }
}

/// Composes or decomposes the number at one point of one polynomial.
template <class T, unsigned Op>
WARPMOD_HD void run_at(const warpmod_rns_job& job, uint64_t polynomial, uint64_t point) noexcept {
  const rns_table<word_t<T>> table{job.table};
  const uint64_t first_residue = polynomial * table.targets * job.points + point;
  const uint64_t first_limb = (polynomial * job.points + point) * job.limbs;
  if constexpr (Op == WARPMOD_RNS_COMPOSE) {
    compose_number(table, static_cast<const T*>(job.input) + first_residue, job.points,
                   static_cast<uint64_t*>(job.output) + first_limb);
  } else {
    decompose_number(table, static_cast<const uint64_t*>(job.input) + first_limb, job.limbs,
                     static_cast<T*>(job.output) + first_residue, job.points);
  }
}

}  // namespace warpmod::detail
