// Checking a job, and its loops on a CPU.
#pragma once

#include <warpmod/detail/overlap.hpp>
#include <warpmod/transforms/detail/rns/compose.hpp>
#include <warpmod/transforms/detail/rns/launch.hpp>

namespace warpmod::detail {

/// Refuses arrays that are null, misaligned, larger than any memory, or that overlap.
inline warpmod_status check_rns_job(warpmod_rns_op op, const warpmod_rns_job& job) noexcept {
  constexpr uint64_t no_array = ~uint64_t{0};
  const uint128 numbers = mul_wide(job.points, job.polynomials);
  const auto bytes_of = [&](const void* array, uint64_t words, uint64_t word_bytes) {
    const uint128 all = mul_wide(numbers.low, words);
    const bool is_array = all.low == 0 || (array != nullptr && address_of(array) % word_bytes == 0);
    return is_array && all.high == 0 && all.low >> 60 == 0 ? all.low * word_bytes : no_array;
  };
  const warpmod_rns_table& table = job.table;
  const bool is_reversed = op == WARPMOD_RNS_COMPOSE;
  const void* const sources = is_reversed ? job.output : job.input;
  const void* const targets = is_reversed ? job.input : job.output;
  const uint64_t source_bytes = op == WARPMOD_RNS_CONVERT
                                    ? bytes_of(sources, table.sources, table.word_bytes)
                                    : bytes_of(sources, job.limbs, 8);
  const uint64_t target_bytes = bytes_of(targets, table.targets, table.word_bytes);
  if (numbers.high != 0 || source_bytes == no_array || target_bytes == no_array)
    return WARPMOD_BAD_ARGUMENT;
  return overlap(sources, source_bytes, targets, target_bytes) ? WARPMOD_OVERLAP : WARPMOD_OK;
}

/// A row of sources times one target's weights, as a CPU does it best.
struct dot_by_words {
  template <class Word>
  Word operator()(const rns_table<Word>& table, uint32_t target, const Word* row) const noexcept {
    return table.target_moduli()[target].dot(row, table.weights(target), table.sources);
  }
};

/// The matrix times `count` neighbouring points of one polynomial, whose sources fit `rows`.
template <class T, class Word, class Dot>
void multiply_points(const warpmod_rns_job& job, uint64_t polynomial, uint64_t point,
                     uint64_t count, Word* rows, Dot dot) noexcept {
  const rns_table<Word> table{job.table};
  if (table.limbs == 0) {
    for (uint32_t i = 0; i < table.sources; ++i) {
      const uint64_t first = (polynomial * table.sources + i) * job.points + point;
      const T* residues = static_cast<const T*>(job.input) + first;
      const rns_scale<Word> scale = table.scales()[i];
      for (uint64_t k = 0; k < count; ++k) rows[k * table.sources + i] = scale(residues[k]);
    }
  } else {
    const uint64_t first = (polynomial * job.points + point) * table.limbs;
    const uint64_t* limbs = static_cast<const uint64_t*>(job.input) + first;
    for (uint64_t i = 0; i < count * table.sources; ++i) rows[i] = word_of<Word>(limbs, i);
  }
  for (uint32_t j = 0; j < table.targets; ++j) {
    const uint64_t first = (polynomial * table.targets + j) * job.points + point;
    T* output = static_cast<T*>(job.output) + first;
    for (uint64_t k = 0; k < count; ++k) output[k] = dot(table, j, rows + k * table.sources);
  }
}

/// Runs the points from `first` to `end`, which count through one polynomial after another.
template <class T, class Dot = dot_by_words>
void run_rns_on_host(warpmod_rns_op op, const warpmod_rns_job job, uint64_t first, uint64_t end,
                     Dot dot = {}) noexcept {
  constexpr uint64_t staged_words = 2 * most_rns_moduli;
  word_t<T> rows[staged_words];
  while (first < end) {
    const uint64_t polynomial = first / job.points;
    const uint64_t point = first % job.points;
    const uint64_t count =
        lesser(lesser(end - first, job.points - point), staged_words / job.table.sources);
    if (is_matrix_product(op, job)) {
      multiply_points<T>(job, polynomial, point, count, rows, dot);
    } else if (op == WARPMOD_RNS_COMPOSE) {
      for (uint64_t k = 0; k < count; ++k)
        run_at<T, WARPMOD_RNS_COMPOSE>(job, polynomial, point + k);
    } else {
      for (uint64_t k = 0; k < count; ++k)
        run_at<T, WARPMOD_RNS_DECOMPOSE>(job, polynomial, point + k);
    }
    first += count;
  }
}

}  // namespace warpmod::detail
