// The rings' operations on single words, for the crate's scalar methods.
#pragma once

#include "crate.hpp"
#include "dispatch.hpp"
#include "modular/rings.hpp"

namespace warpmod::batch {

template <class Ring>
struct ring_calls {
  using word = typename Ring::word;

  template <unsigned Op, class Input, class... Inputs>
  static uint64_t call(const void* ring, uint128 parameter, Input first, Inputs... more) {
    const ring_operations<Ring, Input, integer_t> family{{}, viewed_as<Ring>(ring), parameter, {}};
    return functor<ring_operations, Op, Ring, Input>::call(family, {first, more...})[0];
  }

  template <unsigned Op, class... Words>
  static uint64_t on_words(const void* ring, Words... words) {
    return call<Op>(ring, {}, static_cast<word>(words)...);
  }

  template <class Input>
  static uint64_t reduce_word(const void* ring, uint64_t x) {
    return call<WARPMOD_REDUCE>(ring, {}, static_cast<Input>(x));
  }

  static uint64_t reduce_double_word(const void* ring, uint64_t low, uint64_t high) {
    return call<WARPMOD_REDUCE>(ring, {},
                                detail::as<detail::double_word_t<word>>(uint128{low, high}));
  }

  static uint64_t reduce_signed_double_word(const void* ring, uint64_t low, uint64_t high) {
    if constexpr (sizeof(detail::double_word_t<word>) == sizeof low) {
      return reduce_word<int64_t>(ring, low);
    } else {
      return call<WARPMOD_REDUCE>(ring, {}, int128{low, static_cast<int64_t>(high)});
    }
  }

  static uint64_t pow(const void* ring, uint64_t a, uint64_t exponent) {
    return call<WARPMOD_POW_BY>(ring, {exponent, 0}, static_cast<word>(a));
  }

  static uint64_t pow_wide(const void* ring, uint64_t a, uint64_t low, uint64_t high) {
    return call<WARPMOD_POW_BY>(ring, {low, high}, static_cast<word>(a));
  }

  static uint64_t inverse(const void* state, uint64_t a) {
    const Ring& ring = viewed_as<Ring>(state);
    if constexpr (detail::is_same<Ring, fast_modulus<word>>) {
      return ring.inverse(a).value;
    } else {
      const ring_operations<Ring, word, integer_t> words{{}, ring, {}, {}};
      const auto [value, exists] = ring.inverse(words.in(static_cast<word>(a)));
      return exists ? words.out(value) : 0;
    }
  }

  static constexpr warpmod_ring_calls all() {
    warpmod_ring_calls calls{};
    calls.reduce_word = reduce_word<word>;
    calls.reduce_signed_word = reduce_word<detail::signed_word_t<word>>;
    calls.reduce_double_word = reduce_double_word;
    calls.reduce_signed_double_word = reduce_signed_double_word;
    calls.value = on_words<WARPMOD_VALUE>;
    calls.neg = on_words<WARPMOD_NEG>;
    calls.add = on_words<WARPMOD_ADD>;
    calls.sub = on_words<WARPMOD_SUB>;
    calls.mul = on_words<WARPMOD_MUL>;
    calls.mul_add = on_words<WARPMOD_MUL_ADD>;
    calls.pow = pow;
    calls.pow_wide = pow_wide;
    calls.inverse = inverse;
    return calls;
  }
};

template <class... Rows>
constexpr warpmod_calls_by_form calls_by_form(table<Rows...> /*forms*/) {
  warpmod_calls_by_form calls{};
  ((calls.forms[Rows::code] = ring_calls<typename Rows::type>::all()), ...);
  return calls;
}

}  // namespace warpmod::batch
