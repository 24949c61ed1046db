// Answering a warpmod_pair_query.
#pragma once

#include <warpmod/detail/launch.hpp>
#include <warpmod/tables/detail/pair_query.hpp>
#include <warpmod/tables/pow_table_view.hpp>

namespace warpmod::detail {

/// One thread's part of the answer.
template <class T>
WARPMOD_HD void answer_query(const warpmod_pair_query& query, uint64_t thread,
                             uint64_t threads) noexcept {
  const pow_table_view<T> table(query.table);
  const auto pairs = table.pairs_at(query.is_handle ? query.key : table.find(query.key));
  if (thread == 0) query.answer[0] = pairs.size();
  for (uint64_t i = thread; i < lesser<uint64_t>(pairs.size(), query.room); i += threads) {
    const power_pair pair = pairs[static_cast<uint32_t>(i)];
    query.answer[2 * i + 1] = pair.base;
    query.answer[2 * i + 2] = pair.exponent;
  }
}

WARPMOD_HD warpmod_launch<warpmod_pair_query> plan_listing(
    const warpmod_pair_query& query) noexcept {
  return {0, 256, query.room / 4096 + 1, 0, query};
}

#ifdef __CUDACC__
/// It takes any grid.
template <class T>
__global__ void list_pairs(const warpmod_pair_query query) {
  answer_query<T>(query, uint64_t{blockIdx.x} * blockDim.x + threadIdx.x,
                  uint64_t{gridDim.x} * blockDim.x);
}
#endif

}  // namespace warpmod::detail
