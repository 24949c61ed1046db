// The C ABI of modular arithmetic, for either width. Each width has its own translation unit, so
// that they compile in parallel.
#pragma once

#include <warpmod/warpmod.h>

#include "host.hpp"
#include "modular.hpp"

namespace warpmod::batch {

template <class Word>
warpmod_status check_modulus(warpmod_form form, Word m) {
  return dispatch<WARPMOD_FORM_FOLD>(form, [&](auto code) { return ring_t<code, Word>::check(m); });
}

template <class Word>
warpmod_status init_modulus(detail::modulus_state_t<Word>* state, warpmod_form form, Word m) {
  const warpmod_status status = state == nullptr ? WARPMOD_BAD_ARGUMENT : check_modulus(form, m);
  if (status == WARPMOD_OK) *state = fast_modulus<Word>(m).state();
  return status;
}

template <class State>
warpmod_status apply_modulus(const State* state, warpmod_form form, warpmod_modular_op op,
                             const warpmod_batch* batch) {
  using word = decltype(state->modulus);
  if (state == nullptr) return WARPMOD_BAD_ARGUMENT;
  return dispatch<WARPMOD_FORM_FOLD>(form, [&](auto code) {
    const warpmod_status status = ring_t<code, word>::check(state->modulus);
    if (status != WARPMOD_OK) return status;
    return run_family<modular, WARPMOD_MODULAR_OPS, detail::bits_of<word> + code>(state, op, batch);
  });
}

template <class State>
warpmod_status run_dot(const State* state, const warpmod_batch* batch) {
  using word = decltype(state->modulus);
  if (state == nullptr || batch == nullptr || batch->outputs[0] == nullptr ||
      batch->type != (sizeof(word) == 4 ? WARPMOD_U32 : WARPMOD_U64) ||
      !has_arrays<signature<State, word, 2>>(*batch)) {
    return WARPMOD_BAD_ARGUMENT;
  }
  const auto sum = [&](auto method) {
    *static_cast<word*>(batch->outputs[0]) = fast_modulus<word>(*state).dot(
        static_cast<const word*>(batch->inputs[0]), static_cast<const word*>(batch->inputs[1]),
        batch->count, method);
  };
  return with_method<false>(batch->method, 0, [&] { on_this_cpu([&] { sum(integer); }); }, sum);
}

template <class Multiplier, class State, class Word>
warpmod_status init_multiplier(Multiplier* multiplier, const State* state, Word w) {
  if (multiplier == nullptr || state == nullptr) return WARPMOD_BAD_ARGUMENT;
  const warpmod_status status = shoup_ring<Word>::check(state->modulus);
  if (status == WARPMOD_OK) *multiplier = shoup_ring<Word>(*state).multiplier(w).state();
  return status;
}

template <class Word>
warpmod_status init_fold(warpmod_fold* state, uint32_t k, Word c) {
  const warpmod_status status =
      state == nullptr ? WARPMOD_BAD_ARGUMENT : detail::check_fold<Word>(k, c);
  if (status == WARPMOD_OK) *state = dynamic_fold<Word>(k, c).state();
  return status;
}

template <class Word>
warpmod_status apply_fold(const warpmod_fold* state, warpmod_modular_op op,
                          const warpmod_batch* batch) {
  if (state != nullptr && state->word_bytes != sizeof(Word)) return WARPMOD_BAD_ARGUMENT;
  return run_family<modular, WARPMOD_MODULAR_OPS, detail::bits_of<Word> + WARPMOD_FORM_FOLD>(
      state, op, batch);
}

}  // namespace warpmod::batch
