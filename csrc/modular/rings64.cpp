#include "modular/rings_host.hpp"

using namespace warpmod::batch;

warpmod_status warpmod_modulus64_init(warpmod_modulus64* state, warpmod_form form, uint64_t m) {
  return init_modulus(state, form, m);
}

warpmod_status warpmod_modulus64_apply(const warpmod_modulus64* state, warpmod_form form,
                                       warpmod_modular_op op, const warpmod_batch* batch) {
  return apply_modulus(state, form, op, batch);
}

warpmod_status warpmod_modulus64_dot(const warpmod_modulus64* state, const warpmod_batch* batch) {
  return run_dot(state, batch);
}

void warpmod_dot64_launches(const warpmod_map<warpmod_modulus64>* job, uint64_t resident_blocks,
                            warpmod_sink<warpmod_map<warpmod_modulus64>> sink) {
  plan_dot(*job, resident_blocks, sink);
}

warpmod_status warpmod_multiplier64_init(warpmod_multiplier64* multiplier,
                                         const warpmod_modulus64* state, uint64_t w) {
  return init_multiplier(multiplier, state, w);
}

warpmod_status warpmod_fold64_init(warpmod_fold* state, uint32_t k, uint64_t c) {
  return init_fold(state, k, c);
}

warpmod_status warpmod_fold64_apply(const warpmod_fold* state, warpmod_modular_op op,
                                    const warpmod_batch* batch) {
  return apply_fold<uint64_t>(state, op, batch);
}
