// Modular arithmetic in every form, as functors.
#pragma once

#include <warpmod/modular/dynamic_fold.hpp>
#include <warpmod/modular/fast_modulus.hpp>
#include <warpmod/modular/shoup_ring.hpp>

#include "functor.hpp"

namespace warpmod::batch {

/// The ring of a warpmod_form.
template <unsigned Form, class Word>
using ring_t = typename nth<Form, fast_modulus<Word>, montgomery_ring<Word>, fp64_ring<Word>,
                            shoup_ring<Word>, dynamic_fold<Word>>::type;

WARPMOD_HD constexpr int input_count(unsigned op) {
  if (op == WARPMOD_MUL_ADD) return 3;
  return op == WARPMOD_ADD || op == WARPMOD_SUB || op == WARPMOD_MUL || op == WARPMOD_POW ? 2 : 1;
}

template <unsigned Op, class Input, unsigned Form, class Word>
struct ring_operation : signature<ring_t<Form, Word>, Input, input_count(Op), Word> {
  using ring_type = ring_t<Form, Word>;
  static constexpr bool any_form = Form == WARPMOD_FORM_ANY;
  static constexpr bool differs_on_gpu = Op >= WARPMOD_POW_BY;
  static constexpr bool is_heavy = Op >= WARPMOD_POW_BY;
  static constexpr bool exists =
      Op == WARPMOD_REDUCE ? !detail::is_same<Input, index52> && (sizeof(Input) == sizeof(Word) ||
                                                                  sizeof(Input) == 2 * sizeof(Word))
                           : detail::is_same<Input, Word> && (any_form || Op < WARPMOD_POW);

  template <class Method>
  WARPMOD_HD static array<Word, 1> apply(const ring_type& ring,
                                         typename ring_operation::arguments x, uint64_t parameter,
                                         Method method) {
    if constexpr (Op == WARPMOD_REDUCE) {
      return {ring.raw(ring.from(x[0], method))};
    } else if constexpr (any_form) {
      return {on_any_words(ring, x, parameter, method)};
    } else if constexpr (Op == WARPMOD_VALUE) {
      return {ring.to(element(ring, x[0]))};
    } else if constexpr (Op == WARPMOD_MUL && Form == WARPMOD_FORM_FOLD) {
      return {ring.mul(x[0], x[1])};
    } else {
      return {ring.raw(on_elements(ring, x, parameter, method))};
    }
  }

 private:
  WARPMOD_HD static element_t<ring_type> element(const ring_type& ring, Word x) {
    return Form == WARPMOD_FORM_FOLD ? ring.from(x) : detail::from_stored_word<ring_type>(x);
  }

  template <class Words, class Method>
  WARPMOD_HD static Word on_any_words(const ring_type& m, Words x, uint64_t parameter,
                                      Method method) {
    if constexpr (Op == WARPMOD_VALUE) return m.reduce(x[0], method);
    if constexpr (Op == WARPMOD_ADD) return m.add(x[0], x[1], method);
    if constexpr (Op == WARPMOD_SUB) return m.sub(x[0], x[1], method);
    if constexpr (Op == WARPMOD_NEG) return m.neg(x[0], method);
    if constexpr (Op == WARPMOD_MUL) return m.mul(x[0], x[1], method);
    if constexpr (Op == WARPMOD_MUL_ADD) return m.mul_add(x[0], x[1], x[2], method);
    if constexpr (Op == WARPMOD_MUL_BY) return m.mul(x[0], m.reduce(parameter, method), method);
    if constexpr (Op == WARPMOD_POW_BY) return m.pow(x[0], parameter, method);
    if constexpr (Op == WARPMOD_POW) return m.pow(x[0], x[1], method);
    if constexpr (Op == WARPMOD_INVERSE) return m.inverse(x[0], method).value;
  }

  template <class Words, class Method>
  WARPMOD_HD static element_t<ring_type> on_elements(const ring_type& ring, Words x,
                                                     uint64_t parameter, Method method) {
    const auto at = [&](int k) { return element(ring, x[k]); };
    if constexpr (Op == WARPMOD_ADD) return ring.add(at(0), at(1));
    if constexpr (Op == WARPMOD_SUB) return ring.sub(at(0), at(1));
    if constexpr (Op == WARPMOD_NEG) return ring.sub({}, at(0));
    if constexpr (Op == WARPMOD_MUL) return ring.mul(at(0), at(1), method);
    if constexpr (Op == WARPMOD_MUL_ADD) return ring.add(ring.mul(at(0), at(1), method), at(2));
    if constexpr (Op == WARPMOD_POW_BY) return pow(ring, at(0), parameter, method);
    if constexpr (Op == WARPMOD_MUL_BY && Form == WARPMOD_FORM_SHOUP) {
      return ring.mul(at(0), ring.multiplier(parameter), method);
    } else if constexpr (Op == WARPMOD_MUL_BY) {
      return ring.mul(at(0), ring.from(parameter, method), method);
    }
  }
};

/// `Variant` is the width of the word, 32 or 64, plus the warpmod_form.
template <unsigned Op, unsigned Type, unsigned Variant>
struct modular
    : ring_operation<Op, type_t<Type>, Variant % 32, choose_t<(Variant < 64), uint32_t, uint64_t>> {
};

}  // namespace warpmod::batch
