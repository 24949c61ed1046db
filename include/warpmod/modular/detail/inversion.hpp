// Many inverses for the price of one: Montgomery, "Speeding the Pollard and elliptic curve methods
// of factorization" (1987), section 10.3.1.
//
// 1. Multiply the elements together, and keep the product of those before each one.
// 2. Invert the whole product.
// 3. Go backward. The inverse of a product, times the product before its last factor, is that
//    factor's inverse. Times the factor itself, it is the inverse of the product before.
//
// Zeros are left out of the product. Any other element with no inverse leaves the product with
// none, and then each element is inverted alone.
#pragma once

#include <warpmod/modular/fast_modulus.hpp>

namespace warpmod::detail {

// The steps work in an "arithmetic", which has these members:
//     start()           an element that has an inverse
//     mul(x, product)   for any element x, and a `product` that `start`, `mul` or `inverse` gave
//     is_left_out(x)    whether such a product plainly has no inverse; true of 0
//     inverse(x)        or 0 if there is none

/// The arithmetic of any ring.
template <class Ring, class Method>
struct ring_arithmetic {
  using element = element_t<Ring>;

  const Ring& ring;
  Method method;

  [[nodiscard]] WARPMOD_HD constexpr element start() const noexcept {
    return ring.from(1U, method);
  }
  [[nodiscard]] WARPMOD_HD constexpr element mul(element x, element product) const noexcept {
    return ring.mul(x, product, method);
  }
  [[nodiscard]] WARPMOD_HD constexpr bool is_left_out(element x) const noexcept {
    return ring.equal(x, element{});
  }
  [[nodiscard]] WARPMOD_HD constexpr element inverse(element x) const noexcept {
    return ring.inverse(x, method).value;
  }
};

/// Plain words, reduced or not.
///
/// Modulo an odd m, `mul` is Montgomery's product, x * product / 2^W, on the words as they are. The
/// stray factors cancel: if p' = x * p / 2^W, then p / p' / 2^W = 1 / x and x / p' / 2^W = 1 / p.
/// That product needs only one of its operands to be reduced.
template <class Word, bool IsOdd, class Method>
struct word_arithmetic {
  const fast_modulus<Word>& m;
  Method method;

  [[nodiscard]] WARPMOD_HD static constexpr Word start() noexcept { return 1; }
  [[nodiscard]] WARPMOD_HD constexpr Word mul(Word x, Word product) const noexcept {
    using form = montgomery_form<over_modulus<Word, any_modulus>>;
    return IsOdd ? form{{m}}.mul(x, product, method) : m.mul(x, product, method);
  }
  [[nodiscard]] WARPMOD_HD static constexpr bool is_left_out(Word x) noexcept {
    return (IsOdd ? x : x % 2) == 0;
  }
  [[nodiscard]] WARPMOD_HD constexpr Word inverse(Word x) const noexcept {
    return m.inverse(x, method).value;
  }
};

/// Calls `Way::invert` with the arithmetic that suits a ring, and then with `operands`.
template <class Way, class Ring, class Method, class... Operands>
WARPMOD_HD constexpr void invert_in(const Ring& ring, Method method,
                                    Operands&... operands) noexcept {
  if constexpr (has_integer_operands<Ring>) {
    using word = typename Ring::word;
    const fast_modulus<word> m(trusted(ring.state()));
    if (m.modulus() % 2 == 0)
      return Way::invert(word_arithmetic<word, false, Method>{m, method}, operands...);
    Way::invert(word_arithmetic<word, true, Method>{m, method}, operands...);
  } else {
    Way::invert(ring_arithmetic<Ring, Method>{ring, method}, operands...);
  }
}

/// Step 1, for one element. Returns the product before it, or 0 if it is left out.
template <class Arithmetic, class Element>
WARPMOD_HD constexpr Element multiply_in(const Arithmetic& arithmetic, Element& product,
                                         Element x) noexcept {
  const Element before = product;
  const Element after = arithmetic.mul(x, before);
  const bool is_left_out = arithmetic.is_left_out(after);
  product = is_left_out ? before : after;
  return is_left_out ? Element{} : before;
}

/// Step 3, for one element and what `multiply_in` gave for it. Returns its inverse.
template <class Arithmetic, class Element>
WARPMOD_HD constexpr Element divide_out(const Arithmetic& arithmetic, Element& inverse, Element x,
                                        Element before) noexcept {
  const Element result = arithmetic.mul(before, inverse);
  const Element inverse_before = arithmetic.mul(x, inverse);
  inverse = arithmetic.is_left_out(before) ? inverse : inverse_before;
  return result;
}

/// Inverts each element alone. The array turns past one place, since a GPU keeps an array in
/// registers only while every index is a constant.
template <class Arithmetic, class Element, int N>
WARPMOD_HD constexpr void invert_each(const Arithmetic& arithmetic, Element (&x)[N]) noexcept {
  WARPMOD_NO_UNROLL
  for (int turn = 0; turn < N; ++turn) {
    const Element inverse = arithmetic.inverse(x[0]);
    WARPMOD_UNROLL
    for (int i = 1; i < N; ++i) x[i - 1] = x[i];
    x[N - 1] = inverse;
  }
}

/// Inverts an array that a thread holds. `Middle::inverse` does step 2.
template <class Middle>
struct in_registers {
  template <class Arithmetic, class Element, int N>
  WARPMOD_HD static constexpr void invert(const Arithmetic& arithmetic, Element (&x)[N]) noexcept {
    Element before[N]{};
    Element product = arithmetic.start();
    WARPMOD_UNROLL
    for (int i = 0; i < N; ++i) before[i] = multiply_in(arithmetic, product, x[i]);

    Element inverse = Middle::inverse(arithmetic, product);
    if (arithmetic.is_left_out(inverse)) return invert_each(arithmetic, x);

    WARPMOD_UNROLL
    for (int i = N - 1; i >= 0; --i) x[i] = divide_out(arithmetic, inverse, x[i], before[i]);
  }
};

/// Step 2, by each thread for itself.
struct by_thread {
  template <class Arithmetic, class Element>
  WARPMOD_HD static constexpr Element inverse(const Arithmetic& arithmetic,
                                              Element product) noexcept {
    return arithmetic.inverse(product);
  }
};

#ifdef __CUDACC__
/// Step 2, by one warp for a whole block. The threads' products are the leaves of binary trees, in
/// which a node is the product of its children. Each lane inverts a root. On the way down, a node's
/// inverse times one child is the other child's inverse. If a root has none, its leaves all get 0.
template <int Threads>
struct by_block {
  static constexpr uint32_t leaves = 1U << bit_width(uint64_t{Threads - 1} | 1);
  static constexpr uint32_t roots = lesser(leaves / 2, 32U);

  template <class Arithmetic, class Element>
  __device__ WARPMOD_INLINE static Element inverse(const Arithmetic& arithmetic,
                                                   Element product) noexcept {
    // Node i has the children 2i and 2i + 1. `__shared__` takes no type that has a constructor.
    alignas(Element) __shared__ char bytes[2 * leaves * sizeof(Element)];
    auto* const nodes = reinterpret_cast<Element*>(bytes);
    const uint32_t thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    nodes[leaves + thread] = product;
    if (Threads + thread < leaves) nodes[leaves + Threads + thread] = arithmetic.start();
    __syncthreads();

    // Warps of one number tend to share a scheduler, so blocks put different ones to work.
    const uint32_t worker = (thread + 32 * (blockIdx.x % 32)) % Threads;
    WARPMOD_UNROLL
    for (uint32_t width = leaves / 2; width > roots; width /= 2) {
      const uint32_t i = width + worker;
      if (worker < width) nodes[i] = arithmetic.mul(nodes[2 * i], nodes[2 * i + 1]);
      __syncthreads();
    }
    WARPMOD_UNROLL
    for (uint32_t width = roots; width < leaves; width *= 2) {
      const uint32_t i = width + worker;
      if (worker < width) {
        const Element left = nodes[2 * i];
        const Element right = nodes[2 * i + 1];
        const Element inverse =
            width == roots ? arithmetic.inverse(arithmetic.mul(left, right)) : nodes[i];
        nodes[2 * i] = arithmetic.mul(right, inverse);
        nodes[2 * i + 1] = arithmetic.mul(left, inverse);
      }
      __syncthreads();
    }
    return nodes[leaves + thread];
  }
};
#endif

/// Inverts an array in memory, a piece at a time.
struct in_memory {
  /// A CPU deals a piece out among several products, whose steps then overlap or share a vector.
  static constexpr int lanes = on_host ? 16 : 1;
  static constexpr int most_rounds = 64;

  template <class Arithmetic, class Element>
  WARPMOD_HD static void invert(const Arithmetic& arithmetic, const Element* x, uint64_t count,
                                Element* inverses) noexcept {
    while (count != 0) {
      const bool is_short = count <= most_rounds;
      const auto rounds =
          static_cast<int>(is_short ? count : lesser(count / lanes, uint64_t{most_rounds}));
      if (is_short || lanes == 1) {
        invert_piece<1>(arithmetic, x, rounds, inverses);
      } else {
        invert_piece<lanes>(arithmetic, x, rounds, inverses);
      }
      const auto size = static_cast<uint64_t>(is_short ? rounds : rounds * lanes);
      x += size, inverses += size, count -= size;
    }
  }

  /// For `rounds * Lanes` elements. Those of one lane are `Lanes` apart.
  template <int Lanes, class Arithmetic, class Element>
  WARPMOD_HD static void invert_piece(const Arithmetic& arithmetic, const Element* x, int rounds,
                                      Element* inverses) noexcept {
    const int size = rounds * Lanes;
    Element y[most_rounds * Lanes];  // Not `inverses`, which may be `x`.
    Element products[Lanes];
    for (Element& product : products) product = arithmetic.start();
    for (int at = 0; at < size; at += Lanes) {
      for (int k = 0; k < Lanes; ++k) y[at + k] = multiply_in(arithmetic, products[k], x[at + k]);
    }

    if constexpr (Lanes == 1) {
      products[0] = arithmetic.inverse(products[0]);
    } else {
      invert_piece<1>(arithmetic, products, Lanes, products);
    }

    for (int at = size - Lanes; at >= 0; at -= Lanes) {
      for (int k = 0; k < Lanes; ++k) {
        y[at + k] = divide_out(arithmetic, products[k], x[at + k], y[at + k]);
      }
    }
    // A lane whose product had no inverse has held 0 ever since. If it has one element, that is
    // right.
    for (int k = 0; k < Lanes && rounds > 1; ++k) {
      if (!arithmetic.is_left_out(products[k])) continue;
      for (int i = k; i < size; i += Lanes) y[i] = arithmetic.inverse(x[i]);
    }
    for (int i = 0; i < size; ++i) inverses[i] = y[i];
  }
};

}  // namespace warpmod::detail
