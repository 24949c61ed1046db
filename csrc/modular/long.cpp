#include "modular/long.hpp"

#include <warpmod/warpmod.h>

#include "host.hpp"

namespace warpmod::batch {
namespace {

template <class State, class Word>
warpmod_status init_long(State* state, Word q, uint32_t spacing) {
  if (state == nullptr || spacing == 0 || spacing > 32 || (spacing & (spacing - 1)) != 0) {
    return WARPMOD_BAD_ARGUMENT;
  }
  if (q == 0) return WARPMOD_ZERO_MODULUS;
  *state = detail::make_long_modulus(detail::make_modulus(q), static_cast<int>(spacing));
  return WARPMOD_OK;
}

template <class F, class Method>
void remainders(const long_modulus<typename F::word> q, const warpmod_numbers numbers,
                Method method) {
  auto* output = static_cast<typename F::word*>(numbers.remainders);
  for (uint64_t i = 0; i < numbers.count; ++i) {
    const auto number = F::at(numbers, i);
    if (number.is_valid) {
      output[i] = q.remainder(number.limbs, number.length, method);
    } else {
      *numbers.first_rejected = detail::lesser(*numbers.first_rejected, i);
    }
  }
}

/// Why `state` cannot take whole numbers, if it cannot.
template <class State>
warpmod_status check_long(const State* state) {
  if (state == nullptr) return WARPMOD_BAD_ARGUMENT;
  if (state->base.modulus == 0) return WARPMOD_ZERO_MODULUS;
  const auto second_place = detail::reduce(uint64_t{1} << 32, state->base, integer);
  return state->powers[1] == second_place ? WARPMOD_OK : WARPMOD_SPACED_STATE;
}

template <class F>
warpmod_status check_numbers(const warpmod_numbers& numbers) {
  const bool has_offsets = numbers.offsets != nullptr;
  const uint64_t last_limb =
      (numbers.count - 1) * numbers.number_step + (numbers.length - 1) * numbers.limb_step;
  const uint64_t limbs = has_offsets || numbers.length == 0 ? numbers.length : last_limb + 1;
  const uint64_t offsets = has_offsets ? numbers.count + 1 : 0;
  if (!can_hold<typename F::word>(numbers.remainders, numbers.count) ||
      !can_hold<typename F::limb>(numbers.limbs, limbs) ||
      !can_hold<uint64_t>(numbers.offsets, offsets) ||
      (has_offsets && numbers.first_rejected == nullptr)) {
    return WARPMOD_BAD_ARGUMENT;
  }
  const uint64_t written = numbers.count * sizeof(typename F::word);
  const bool overlaps =
      overlap(numbers.remainders, written, numbers.limbs, limbs * sizeof(typename F::limb)) ||
      overlap(numbers.remainders, written, numbers.offsets, offsets * sizeof(uint64_t));
  return overlaps ? WARPMOD_OVERLAP : WARPMOD_OK;
}

template <unsigned ModulusType, class State>
warpmod_status apply_long(const State* state, const warpmod_numbers* numbers) {
  if (numbers == nullptr) return WARPMOD_BAD_ARGUMENT;
  const warpmod_status state_status = check_long(state);
  if (state_status != WARPMOD_OK || numbers->count == 0) return state_status;
  return with_row(words{}, numbers->limb, [&](auto limb) {
    using F = long_numbers<1, decltype(limb)::code, ModulusType>;
    const warpmod_status status = check_numbers<F>(*numbers);
    if (status != WARPMOD_OK) return status;
    const auto run = [&](auto method) {
      remainders<F>(viewed_as<long_modulus<typename F::word>>(state), *numbers, method);
    };
    return with_method<false>(numbers->method, [&] { on_this_cpu([&] { run(integer); }); }, run);
  });
}

template <class State, class Word>
warpmod_status append_long(const State* state, warpmod_type type, const void* limbs, uint64_t count,
                           Word* remainder) {
  const warpmod_status status = check_long(state);
  if (status != WARPMOD_OK) return status;
  return with_row(words{}, type, [&](auto limb) {
    using Limb = typename decltype(limb)::type;
    if (remainder == nullptr || !can_hold<Limb>(limbs, count)) return WARPMOD_BAD_ARGUMENT;
    const auto& q = viewed_as<long_modulus<Word>>(state);
    on_this_cpu([&] { *remainder = q.append(*remainder, static_cast<const Limb*>(limbs), count); });
    return WARPMOD_OK;
  });
}

template <class State, class Word>
warpmod_status divide_long(const State* state, warpmod_type type, const void* limbs, uint64_t count,
                           void* quotient, Word* remainder) {
  const warpmod_status status = check_long(state);
  if (status != WARPMOD_OK) return status;
  return with_row(words{}, type, [&](auto limb) {
    using Limb = typename decltype(limb)::type;
    if (remainder == nullptr || !can_hold<Limb>(limbs, count) || !can_hold<Limb>(quotient, count)) {
      return WARPMOD_BAD_ARGUMENT;
    }
    const uint64_t bytes = count * sizeof(Limb);
    if (quotient != limbs && overlap(quotient, bytes, limbs, bytes)) return WARPMOD_OVERLAP;
    const auto q = viewed_as<long_modulus<Word>>(state);  // A copy, which no store can change.
    *remainder = q.divide(static_cast<const Limb*>(limbs), count, static_cast<Limb*>(quotient));
    return WARPMOD_OK;
  });
}

}  // namespace
}  // namespace warpmod::batch

using namespace warpmod::batch;

warpmod_status warpmod_long32_init(warpmod_long_modulus32* state, uint32_t q, uint32_t spacing) {
  return init_long(state, q, spacing);
}

warpmod_status warpmod_long64_init(warpmod_long_modulus64* state, uint64_t q, uint32_t spacing) {
  return init_long(state, q, spacing);
}

warpmod_status warpmod_long32_apply(const warpmod_long_modulus32* state,
                                    const warpmod_numbers* numbers) {
  return apply_long<WARPMOD_U32>(state, numbers);
}

warpmod_status warpmod_long64_apply(const warpmod_long_modulus64* state,
                                    const warpmod_numbers* numbers) {
  return apply_long<WARPMOD_U64>(state, numbers);
}

warpmod_status warpmod_long32_append(const warpmod_long_modulus32* state, warpmod_type limb,
                                     const void* limbs, uint64_t count, uint32_t* remainder) {
  return append_long(state, limb, limbs, count, remainder);
}

warpmod_status warpmod_long64_append(const warpmod_long_modulus64* state, warpmod_type limb,
                                     const void* limbs, uint64_t count, uint64_t* remainder) {
  return append_long(state, limb, limbs, count, remainder);
}

warpmod_status warpmod_long32_divide(const warpmod_long_modulus32* state, warpmod_type limb,
                                     const void* limbs, uint64_t count, void* quotient,
                                     uint32_t* remainder) {
  return divide_long(state, limb, limbs, count, quotient, remainder);
}

warpmod_status warpmod_long64_divide(const warpmod_long_modulus64* state, warpmod_type limb,
                                     const void* limbs, uint64_t count, void* quotient,
                                     uint64_t* remainder) {
  return divide_long(state, limb, limbs, count, quotient, remainder);
}
