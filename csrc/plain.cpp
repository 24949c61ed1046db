// The operations that need no set-up, which come from two topics.
#include "crate.hpp"
#include "division/newton.hpp"
#include "host.hpp"
#include "modular/primes.hpp"

using namespace warpmod::batch;

warpmod_status warpmod_plain_apply(warpmod_plain_op op, const warpmod_batch* batch) {
  if (batch == nullptr) return WARPMOD_BAD_ARGUMENT;
  if (op == WARPMOD_IS_PRIME) {
    return with_row(registers{}, batch->type,
                    [&](auto row) { return run<primality<decltype(row)::code>>({}, *batch); });
  }
  return with_row(full_words{}, batch->type, [&](auto row) {
    using T = typename decltype(row)::type;
    return run_op<newton_divisions, WARPMOD_PLAIN_OPS, T>(op, no_state{}, *batch);
  });
}

bool warpmod_is_prime(uint64_t n) {
  const auto narrow = static_cast<uint32_t>(n);
  return narrow == n ? warpmod::is_prime(narrow) : warpmod::is_prime(n);
}

warpmod_cost warpmod_simple_cost() { return cost_of(work::simple); }
warpmod_cost warpmod_primality_cost() { return primality_cost; }

uint64_t warpmod_map_blocks(const warpmod_batch* batch, warpmod_cost cost, uint32_t widest) {
  const uint64_t tile = cost.tile_bytes / widest;
  const uint64_t length = is_short_row(batch->row_length, tile) ? batch->count : batch->row_length;
  return (length + tile - 1) / tile * (batch->count / length);
}
