// Modular arithmetic in every form, element by element.
#pragma once

#include <warpmod/modular/batch_inverse.hpp>
#include <warpmod/modular/dynamic_fold.hpp>
#include <warpmod/modular/fast_modulus.hpp>
#include <warpmod/modular/shoup_ring.hpp>

#include "crate.hpp"
#include "functor.hpp"

namespace warpmod::batch {

/// The ring of each warpmod_form.
template <class Word>
using forms =
    table<row<WARPMOD_FORM_ANY, fast_modulus<Word>>,
          row<WARPMOD_FORM_MONTGOMERY, montgomery_ring<Word>>,
          row<WARPMOD_FORM_FP64, fp64_ring<Word>>, row<WARPMOD_FORM_SHOUP, shoup_ring<Word>>,
          row<WARPMOD_FORM_FOLD, dynamic_fold<Word>>>;

/// Words that hold a ring's elements. `Input` matters only to WARPMOD_REDUCE.
template <class Ring, class Input, class Method>
struct ring_operations : takes_everything {
  using word = typename Ring::word;
  using element = element_t<Ring>;

  const Ring& ring;
  uint128 parameter;
  Method method;

  WARPMOD_HD word operator()(op<WARPMOD_REDUCE> /*op*/, Input x) const {
    return out(ring.from(x, method));
  }
  WARPMOD_HD word operator()(op<WARPMOD_VALUE> /*op*/, word a) const { return ring.to(in(a)); }
  WARPMOD_HD word operator()(op<WARPMOD_NEG> /*op*/, word a) const {
    return out(ring.sub({}, in(a)));
  }
  WARPMOD_HD word operator()(op<WARPMOD_ADD> /*op*/, word a, word b) const {
    return out(ring.add(in(a), in(b)));
  }
  WARPMOD_HD word operator()(op<WARPMOD_SUB> /*op*/, word a, word b) const {
    return out(ring.sub(in(a), in(b)));
  }
  WARPMOD_HD word operator()(op<WARPMOD_MUL> /*op*/, word a, word b) const {
    return out(product(a, b));
  }
  WARPMOD_HD word operator()(op<WARPMOD_MUL_ADD> /*op*/, word a, word b, word c) const {
    return out(ring.add(product(a, b), in(c)));
  }
  WARPMOD_HD word operator()(op<WARPMOD_MUL_BY> /*op*/, word a) const {
    // Compilers would prepare a 64-bit multiplier again for each element, which costs more than it
    // saves.
    if constexpr (detail::is_same<Ring, shoup_ring<uint32_t>>) {
      return out(ring.mul(in(a), ring.multiplier(parameter.low), method));
    } else {
      return out(ring.mul(in(a), ring.from(parameter.low, method), method));
    }
  }
  WARPMOD_HD word operator()(op<WARPMOD_POW_BY, work::looping> /*op*/, word a) const {
    return out(pow(ring, in(a), parameter, method));
  }

  /// A fold's words need not be reduced.
  static constexpr bool takes_any_word = detail::is_same<Ring, dynamic_fold<word>>;

  [[nodiscard]] WARPMOD_HD element in(word a) const {
    return takes_any_word ? ring.from(a) : detail::from_stored_word<Ring>(a);
  }
  [[nodiscard]] WARPMOD_HD word out(element a) const { return detail::stored_word<Ring>(a); }

  [[nodiscard]] WARPMOD_HD element product(word a, word b) const {
    if constexpr (takes_any_word) {
      return ring.assume_reduced(ring.mul(a, b));
    } else {
      return ring.mul(in(a), in(b), method);
    }
  }
};

/// Plain words, reduced or not. `Input` matters to WARPMOD_POW too.
template <class Word, class Input, class Method>
struct ring_operations<fast_modulus<Word>, Input, Method> : takes_everything {
  const fast_modulus<Word>& m;
  uint128 parameter;
  Method method;

  WARPMOD_HD Word operator()(op<WARPMOD_REDUCE> /*op*/, Input x) const {
    return m.reduce(x, method);
  }
  WARPMOD_HD Word operator()(op<WARPMOD_VALUE> /*op*/, Word a) const { return m.reduce(a, method); }
  WARPMOD_HD Word operator()(op<WARPMOD_NEG> /*op*/, Word a) const { return m.neg(a, method); }
  WARPMOD_HD Word operator()(op<WARPMOD_ADD> /*op*/, Word a, Word b) const {
    return m.add(a, b, method);
  }
  WARPMOD_HD Word operator()(op<WARPMOD_SUB> /*op*/, Word a, Word b) const {
    return m.sub(a, b, method);
  }
  WARPMOD_HD Word operator()(op<WARPMOD_MUL> /*op*/, Word a, Word b) const {
    return m.mul(a, b, method);
  }
  WARPMOD_HD Word operator()(op<WARPMOD_MUL_ADD> /*op*/, Word a, Word b, Word c) const {
    return m.mul_add(a, b, c, method);
  }
  WARPMOD_HD Word operator()(op<WARPMOD_MUL_BY> /*op*/, Word a) const {
    return m.mul(a, m.reduce(parameter.low, method), method);
  }
  WARPMOD_HD Word operator()(op<WARPMOD_POW_BY, work::looping> /*op*/, Word a) const {
    return m.pow(a, parameter, method);
  }
  WARPMOD_HD Word operator()(op<WARPMOD_POW, work::looping> /*op*/, Input a, Input exponent) const {
    return m.pow(a, exponent, method);
  }
  WARPMOD_HD Word operator()(op<WARPMOD_INVERSE, work::joint> /*op*/, Word a) const {
    return m.inverse(a, method).value;
  }

  WARPMOD_HD void together(const Word* a, uint64_t count, Word* inverses) const {
    batch_inverse(m, a, count, inverses, method);
  }
#ifdef __CUDACC__
  template <int N>
  __device__ __forceinline__ void together(Word (&a)[N]) const {
    block_inverse<WARPMOD_BLOCK_THREADS>(m, a, method);
  }
#endif
};

template <unsigned Op, class Ring, class Input>
inline constexpr bool takes_rows<functor<ring_operations, Op, Ring, Input>> = true;

template <unsigned Op, class Ring, class Input>
inline constexpr bool only_adds<functor<ring_operations, Op, Ring, Input>> =
    detail::is_one_of<Ring, montgomery_ring<uint64_t>, shoup_ring<uint64_t>> &&
    (Op == WARPMOD_ADD || Op == WARPMOD_SUB || Op == WARPMOD_NEG);

template <unsigned Op, unsigned Input, unsigned Word, unsigned Form>
using modular =
    functor<ring_operations, Op, typename row_in<Form, forms<type_t<Word>>>::type, type_t<Input>>;

}  // namespace warpmod::batch
