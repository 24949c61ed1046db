#include "long.hpp"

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

/// Calls visit(F) for the limb type, if it is one.
template <unsigned ModulusType, class Visit>
warpmod_status with_limb(warpmod_type limb, Visit visit) {
  if (limb == WARPMOD_U32) return visit(long_numbers<1, WARPMOD_U32, ModulusType>{});
  if (limb == WARPMOD_U64) return visit(long_numbers<1, WARPMOD_U64, ModulusType>{});
  return WARPMOD_BAD_ARGUMENT;
}

template <unsigned ModulusType, class State>
warpmod_status apply_long(const State* state, const warpmod_numbers* numbers) {
  if (state == nullptr || numbers == nullptr) return WARPMOD_BAD_ARGUMENT;
  if (numbers->count == 0) return WARPMOD_OK;
  if (numbers->remainders == nullptr || (numbers->limbs == nullptr && numbers->length != 0) ||
      (numbers->offsets != nullptr && numbers->first_rejected == nullptr)) {
    return WARPMOD_BAD_ARGUMENT;
  }
  return with_limb<ModulusType>(numbers->limb, [&](auto types) {
    const auto run = [&](auto method) {
      remainders<decltype(types)>(long_modulus<type_t<ModulusType>>(*state), *numbers, method);
    };
    return with_method<false>(numbers->method, 0, [&] { on_this_cpu([&] { run(integer); }); }, run);
  });
}

template <unsigned ModulusType, class State, class Word>
warpmod_status append_long(const State* state, warpmod_type limb, const void* limbs, uint64_t count,
                           Word* remainder) {
  if (state == nullptr || remainder == nullptr || (limbs == nullptr && count != 0)) {
    return WARPMOD_BAD_ARGUMENT;
  }
  return with_limb<ModulusType>(limb, [&](auto types) {
    const auto* typed = static_cast<const typename decltype(types)::limb*>(limbs);
    on_this_cpu([&] { *remainder = long_modulus<Word>(*state).append(*remainder, typed, count); });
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
  return append_long<WARPMOD_U32>(state, limb, limbs, count, remainder);
}

warpmod_status warpmod_long64_append(const warpmod_long_modulus64* state, warpmod_type limb,
                                     const void* limbs, uint64_t count, uint64_t* remainder) {
  return append_long<WARPMOD_U64>(state, limb, limbs, count, remainder);
}
