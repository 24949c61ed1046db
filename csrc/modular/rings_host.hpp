// The C ABI of modular arithmetic, for either width. Each width has its own translation unit, so
// that they compile in parallel.
#pragma once

#include <warpmod/warpmod.h>

#include "host.hpp"
#include "modular/one_base.hpp"

namespace warpmod::batch {

/// The codes of a word's own type, and of the others that WARPMOD_REDUCE takes.
template <class Word>
struct input_types;
template <>
struct input_types<uint32_t> {
  static constexpr warpmod_type own = WARPMOD_U32;
  using others = types_among<WARPMOD_I32, WARPMOD_U64, WARPMOD_I64>;
};
template <>
struct input_types<uint64_t> {
  static constexpr warpmod_type own = WARPMOD_U64;
  using others = types_among<WARPMOD_I64, WARPMOD_U128, WARPMOD_I128>;
};

constexpr bool is_sum(unsigned op) {
  return op == WARPMOD_ADD || op == WARPMOD_SUB || op == WARPMOD_NEG;
}

template <unsigned Op, class Input>
inline constexpr bool only_adds<functor<ring_operations, Op, montgomery_ring<uint64_t>, Input>> =
    is_sum(Op);

/// A CPU multiplies residues that are stored as themselves as it does any words, and adds them as
/// it does Montgomery's.
template <unsigned Op, class Ring, class Input>
struct same_on_cpu<functor<ring_operations, Op, Ring, Input>> {
  using word = typename Ring::word;
  static constexpr bool differs = !detail::is_same<element_t<Ring>, lazy<word, 1>> ||
                                  Op == WARPMOD_VALUE || Op == WARPMOD_MUL_BY;
  using other = choose_t<is_sum(Op), montgomery_ring<word>, fast_modulus<word>>;
  using type = functor<ring_operations, Op, choose_t<differs, Ring, other>, Input>;
};

/// WARPMOD_POW for a base that is a scalar.
template <class Word>
warpmod_status run_with_table(const fast_modulus<Word>& m, const warpmod_batch& batch) {
  typename base_powers<Word>::row table[base_powers<Word>::rows];
  auto step = m.prepare(static_cast<Word>(batch.scalars[0].low));
  for (auto& row : table) {
    Word x = 1;
    for (auto& entry : row) entry = m.prepare(x), x = m.mul(x, step);
    step = m.prepare(x);
  }
  return run<power_from_table<Word>>({m, table}, batch);
}

template <class Ring>
warpmod_status apply_ring(const Ring& ring, warpmod_modular_op op, const warpmod_batch* batch) {
  using word = typename Ring::word;
  if (batch == nullptr) return WARPMOD_BAD_ARGUMENT;
  if (batch->type == input_types<word>::own) {
    if constexpr (detail::is_same<Ring, fast_modulus<word>>) {
      // The table costs as much as about ten powers.
      const bool shares_base = batch->scalars[0].is_set && batch->row_length == 0;
      if (op == WARPMOD_POW && shares_base && batch->count >= 16)
        return run_with_table(ring, *batch);
    }
    return run_op<ring_operations, WARPMOD_MODULAR_OPS, word>(op, ring, *batch);
  }
  if constexpr (detail::is_same<Ring, fast_modulus<word>>) {
    if (op == WARPMOD_POW && batch->type == WARPMOD_U128) {
      return run<functor<ring_operations, WARPMOD_POW, Ring, uint128>>(ring, *batch);
    }
  }
  if (op != WARPMOD_REDUCE) return WARPMOD_BAD_ARGUMENT;
  return with_row(typename input_types<word>::others{}, batch->type, [&](auto row) {
    using Input = typename decltype(row)::type;
    return run<functor<ring_operations, WARPMOD_REDUCE, Ring, Input>>(ring, *batch);
  });
}

/// Calls `visit` with the row of `form`, if that is made from a modulus and takes `m`.
template <class Word, class Visit>
warpmod_status with_form(warpmod_form form, Word m, Visit visit) {
  return with_row(forms<Word>{}, form, [&](auto row) {
    if constexpr (decltype(row)::code == WARPMOD_FORM_FOLD) {
      return WARPMOD_BAD_ARGUMENT;
    } else {
      const warpmod_status status = decltype(row)::type::check(m);
      return status != WARPMOD_OK ? status : visit(row);
    }
  });
}

template <class Word>
warpmod_status init_modulus(detail::modulus_state_t<Word>* state, warpmod_form form, Word m) {
  if (state == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_form(form, m,
                   [&](auto /*row*/) { return *state = detail::make_modulus(m), WARPMOD_OK; });
}

template <class State>
warpmod_status apply_modulus(const State* state, warpmod_form form, warpmod_modular_op op,
                             const warpmod_batch* batch) {
  if (state == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_form(form, state->modulus, [&](auto row) {
    return apply_ring(viewed_as<typename decltype(row)::type>(state), op, batch);
  });
}

template <class State>
warpmod_status run_dot(const State* state, const warpmod_batch* batch) {
  using word = decltype(state->modulus);
  if (state == nullptr || batch == nullptr || batch->type != input_types<word>::own ||
      !can_hold<word>(batch->inputs[0], batch->count) ||
      !can_hold<word>(batch->inputs[1], batch->count) || !can_hold<word>(batch->outputs[0], 1)) {
    return WARPMOD_BAD_ARGUMENT;
  }
  if (state->modulus == 0) return WARPMOD_ZERO_MODULUS;
  const auto sum = [&](auto method) {
    *static_cast<word*>(batch->outputs[0]) = fast_modulus<word>(*state).dot(
        static_cast<const word*>(batch->inputs[0]), static_cast<const word*>(batch->inputs[1]),
        batch->count, method);
  };
  return with_method<false>(batch->method, [&] { on_this_cpu([&] { sum(integer); }); }, sum);
}

/// A thread takes at least four products.
template <class Job>
void plan_dot(const Job& job, uint64_t resident_blocks, warpmod_sink<Job> sink) {
  const uint64_t useful = job.batch.count / (4 * WARPMOD_BLOCK_THREADS) + 1;
  sink.clear(sink.context, job.batch.outputs[0], sizeof job.state.modulus);
  sink({0, WARPMOD_BLOCK_THREADS, detail::lesser(useful, resident_blocks), 0, job});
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
  if (state == nullptr || state->word_bytes != sizeof(Word)) return WARPMOD_BAD_ARGUMENT;
  return apply_ring(viewed_as<dynamic_fold<Word>>(state), op, batch);
}

}  // namespace warpmod::batch
