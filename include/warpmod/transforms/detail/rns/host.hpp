// A job's loops on a CPU.
#pragma once

#include <warpmod/transforms/detail/rns/compose.hpp>

namespace warpmod::detail {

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
    for (uint64_t i = 0; i < count * table.sources; ++i) {
      rows[i] = static_cast<Word>(limbs[i / table.octet_words] >> (32 * (i % table.octet_words)));
    }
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
    if (op == WARPMOD_RNS_COMPOSE) {
      for (uint64_t k = 0; k < count; ++k) compose_at<T>(job, polynomial, point + k);
    } else {
      multiply_points<T>(job, polynomial, point, count, rows, dot);
    }
    first += count;
  }
}

}  // namespace warpmod::detail
