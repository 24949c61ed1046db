// Making plans, and listing their launches.
#include <warpmod/transforms/detail/ntt/launch_plan.hpp>
#include <warpmod/transforms/detail/ntt/plan_setup.hpp>

#include "crate.hpp"
#include "transforms/ntt.hpp"

using namespace warpmod;
using namespace warpmod::batch;

warpmod_status warpmod_ntt_plan(warpmod_ntt* plan, warpmod_type type, uint64_t points,
                                size_t primes, int is_negacyclic, uint64_t* bytes) {
  if (plan == nullptr || bytes == nullptr || primes == 0 || primes > UINT32_MAX) {
    return WARPMOD_BAD_ARGUMENT;
  }
  if (!detail::is_transform_size(points)) return WARPMOD_BAD_POINTS;
  return with_row(words{}, type, [&](auto row) {
    constexpr int bits = detail::bits_of<typename decltype(row)::type>;
    *plan = {nullptr, primes,
             detail::make_shape(points, bits, is_negacyclic != 0, WARPMOD_FOR_HOST)};
    *bytes = primes * detail::table_layout{plan->shape}.bytes();
    return WARPMOD_OK;
  });
}

warpmod_status warpmod_ntt_build(warpmod_ntt* plan, void* tables, const uint64_t* primes,
                                 const uint64_t* roots, size_t* refused) {
  if (plan == nullptr || primes == nullptr || tables == nullptr ||
      reinterpret_cast<uintptr_t>(tables) % 16 != 0) {
    return WARPMOD_BAD_ARGUMENT;
  }
  return with_row(words_by_bits{}, plan->shape.word_bits, [&](auto row) {
    using Word = typename decltype(row)::type;
    const auto [status, position] = detail::build_tables<Word>(*plan, tables, primes, roots);
    if (status != WARPMOD_OK && refused != nullptr) *refused = position;
    return status;
  });
}

warpmod_status warpmod_ntt_root(const warpmod_ntt* plan, size_t prime, uint64_t* root) {
  if (!is_built(plan) || prime >= plan->primes || root == nullptr) return WARPMOD_BAD_ARGUMENT;
  *root = detail::header_of(*plan, prime).root;
  return WARPMOD_OK;
}

warpmod_status warpmod_ntt_use_natural_order(warpmod_ntt* plan) {
  if (!is_built(plan)) return WARPMOD_BAD_ARGUMENT;
  plan->shape.is_natural = 1;
  return WARPMOD_OK;
}

warpmod_status warpmod_ntt_use_primes(warpmod_ntt* plan, size_t first, size_t count) {
  if (!is_built(plan)) return WARPMOD_BAD_ARGUMENT;
  if (!detail::has_primes(*plan, first, count)) return WARPMOD_TOO_FEW_PRIMES;
  *plan = detail::select_primes(*plan, first, count);
  return WARPMOD_OK;
}

void warpmod_ntt_launches(const warpmod_ntt* plan, const uint64_t* primes,
                          const warpmod_ntt_call* call, uint64_t resident_blocks,
                          uint32_t* counters, warpmod_sink<warpmod_ntt_step> sink) {
  detail::ntt_device device{resident_blocks, nullptr};
  device.counters = counters;
  with_row(words_by_bits{}, plan->shape.word_bits, [&](auto row) {
    using Word = typename decltype(row)::type;
    detail::launch_plan<Word, decltype(sink)>(device, sink).add(*plan, primes, *call);
    return WARPMOD_OK;
  });
}
