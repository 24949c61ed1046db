#include "modular/rings_host.hpp"

using namespace warpmod::batch;

warpmod_status warpmod_modulus32_init(warpmod_modulus32* state, warpmod_form form, uint32_t m) {
  return init_modulus(state, form, m);
}

warpmod_status warpmod_modulus32_apply(const warpmod_modulus32* state, warpmod_form form,
                                       warpmod_modular_op op, const warpmod_batch* batch) {
  return apply_modulus(state, form, op, batch);
}

warpmod_status warpmod_modulus32_dot(const warpmod_modulus32* state, const warpmod_batch* batch) {
  return run_dot(state, batch);
}

void warpmod_dot32_launches(const warpmod_map<warpmod_modulus32>* job, uint64_t resident_blocks,
                            warpmod_sink<warpmod_map<warpmod_modulus32>> sink) {
  plan_dot(*job, resident_blocks, sink);
}

warpmod_status warpmod_multiplier32_init(warpmod_multiplier32* multiplier,
                                         const warpmod_modulus32* state, uint32_t w) {
  return init_multiplier(multiplier, state, w);
}

warpmod_status warpmod_fold32_init(warpmod_fold* state, uint32_t k, uint32_t c) {
  return init_fold(state, k, c);
}

warpmod_status warpmod_fold32_apply(const warpmod_fold* state, warpmod_modular_op op,
                                    const warpmod_batch* batch) {
  return apply_fold<uint32_t>(state, op, batch);
}

warpmod_cost warpmod_modular_cost(warpmod_modular_op op) {
  using family = ring_operations<warpmod::fast_modulus<uint32_t>, uint32_t, warpmod::integer_t>;
  return cost_in<family, WARPMOD_MODULAR_OPS>(op);
}
