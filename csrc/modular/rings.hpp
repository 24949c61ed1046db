// Modular arithmetic in every form, element by element.
#pragma once

#include <warpmod/modular/batch_inverse.hpp>
#include <warpmod/modular/dynamic_fold.hpp>
#include <warpmod/modular/fast_modulus.hpp>
#include <warpmod/modular/shoup_ring.hpp>

#include "crate.hpp"
#include "functor.hpp"
#include "modular/one_exponent.hpp"

namespace warpmod::batch {

/// The ring of each warpmod_form.
template <class Word>
using forms =
    table<row<WARPMOD_FORM_ANY, fast_modulus<Word>>,
          row<WARPMOD_FORM_MONTGOMERY, montgomery_ring<Word>>,
          row<WARPMOD_FORM_FP64, fp64_ring<Word>>, row<WARPMOD_FORM_SHOUP, shoup_ring<Word>>,
          row<WARPMOD_FORM_FOLD, dynamic_fold<Word>>>;

/// Words that hold a ring's elements. `Input` matters only to WARPMOD_REDUCE and WARPMOD_POW.
template <class Ring, class Input, class Method>
struct ring_operations : takes_everything {
  using word = typename Ring::word;
  using element = element_t<Ring>;

  const Ring& ring;
  uint128 parameter;
  Method method;

  /// Only a fast_modulus has these operations. Any other ring gives them a code that none has.
  static constexpr bool is_plain = detail::has_integer_operands<Ring>;
  template <unsigned Op, work Work>
  using if_plain = op<is_plain ? Op : WARPMOD_MODULAR_OPS, Work>;
  /// The C ABI takes a fold's words unreduced, and a fold reduces them itself.
  static constexpr bool reduces_words = detail::is_same<Ring, dynamic_fold<word>>;

  WARPMOD_HD word operator()(op<WARPMOD_REDUCE> /*op*/, Input x) const {
    return ring.raw(ring.from(x, method));
  }
  WARPMOD_HD word operator()(op<WARPMOD_VALUE> /*op*/, word a) const { return ring.to(in(a)); }
  WARPMOD_HD word operator()(op<WARPMOD_NEG> /*op*/, word a) const {
    return ring.raw(ring.neg(in(a)));
  }
  WARPMOD_HD word operator()(op<WARPMOD_ADD> /*op*/, word a, word b) const {
    return ring.raw(ring.add(in(a), in(b)));
  }
  WARPMOD_HD word operator()(op<WARPMOD_SUB> /*op*/, word a, word b) const {
    return ring.raw(ring.sub(in(a), in(b)));
  }
  WARPMOD_HD word operator()(op<WARPMOD_MUL> /*op*/, word a, word b) const {
    return ring.raw(product(a, b));
  }
  WARPMOD_HD word operator()(op<WARPMOD_MUL_ADD> /*op*/, word a, word b, word c) const {
    if constexpr (is_plain) {
      return ring.mul_add(a, b, c, method);
    } else {
      return ring.raw(ring.add(product(a, b), in(c)));
    }
  }
  WARPMOD_HD word operator()(op<WARPMOD_MUL_BY> /*op*/, word a) const {
    // Compilers would prepare a 64-bit factor again for each element, which costs more than it
    // saves.
    if constexpr (detail::is_same<Ring, shoup_ring<uint32_t>>) {
      return ring.raw(ring.mul(in(a), ring.multiplier(parameter.low), method));
    } else {
      return ring.raw(ring.mul(in(a), ring.from(parameter.low, method), method));
    }
  }
  WARPMOD_HD word operator()(op<WARPMOD_POW_BY, work::joint_looping> /*op*/, word a) const {
    return ring.raw(pow(ring, in(a), parameter, method));
  }
  WARPMOD_HD word operator()(if_plain<WARPMOD_POW, work::looping> /*op*/, Input a,
                             Input exponent) const {
    return ring.pow(a, exponent, method);
  }
  WARPMOD_HD word operator()(if_plain<WARPMOD_INVERSE, work::joint> /*op*/, word a) const {
    return ring.inverse(a, method).value;
  }

  WARPMOD_HD void together(op<WARPMOD_INVERSE> /*op*/, const word* a, uint64_t count,
                           word* inverses) const {
    batch_inverse(ring, a, count, inverses, method);
  }
  WARPMOD_HD void together(op<WARPMOD_POW_BY> /*op*/, const word* a, uint64_t count,
                           word* powers) const {
    const power_chain chain(parameter);
    WARPMOD_NO_UNROLL
    for (uint64_t first = 0; first < count; first += side_by_side) {
      word some[side_by_side];
      for (uint32_t i = 0; i < side_by_side; ++i) some[i] = a[detail::lesser(first + i, count - 1)];
      raise(chain, some);
      for (uint32_t i = 0; i < side_by_side; ++i) {
        if (first + i < count) powers[first + i] = some[i];
      }
    }
  }
#ifdef __CUDACC__
  template <int N>
  __device__ __forceinline__ void together(op<WARPMOD_INVERSE> /*op*/, word (&a)[N]) const {
    block_inverse<WARPMOD_BLOCK_THREADS>(ring, a, method);
  }
  /// Registers have no indices, so each turn takes the front of the array, and moves it to the
  /// back.
  template <int N>
  __device__ __forceinline__ void together(op<WARPMOD_POW_BY> /*op*/, word (&a)[N]) const {
    const power_chain chain(parameter);
    WARPMOD_NO_UNROLL
    for (int done = 0; done < N; done += side_by_side) {
      raise(chain, a);
      array<word, N> turned;
      for (int i = 0; i < N; ++i) turned[i] = a[(i + side_by_side) % N];
      for (int i = 0; i < N; ++i) a[i] = turned[i];
    }
  }
#endif

  /// How many powers take each step of a chain together.
  static constexpr uint32_t side_by_side = detail::on_host ? 4 : 16 / sizeof(word);

  WARPMOD_HD void raise(const power_chain& chain, word* a) const {
    if constexpr (reduces_words) {
      for (uint32_t i = 0; i < side_by_side; ++i) a[i] = ring.reduce(a[i]);
    }
    shared_powers<word, side_by_side, Method>{chain, a, method}.in(ring);
  }

  [[nodiscard]] WARPMOD_HD element in(word a) const {
    if (reduces_words) return ring.from(a);
    return ring.assume_reduced(decltype(ring.raw(element{})){a});
  }

  [[nodiscard]] WARPMOD_HD element product(word a, word b) const {
    if constexpr (reduces_words) {
      return ring.assume_reduced(ring.mul(a, b));
    } else {
      return ring.mul(in(a), in(b), method);
    }
  }
};

template <unsigned Op, class Ring, class Input>
inline constexpr bool takes_rows<functor<ring_operations, Op, Ring, Input>> = true;

template <unsigned Op, unsigned Input, unsigned Word, unsigned Form>
using modular =
    functor<ring_operations, Op, typename row_in<Form, forms<type_t<Word>>>::type, type_t<Input>>;

}  // namespace warpmod::batch
