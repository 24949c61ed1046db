// lazy_butterflies on 512-bit vectors. Only ntt_avx512.cpp includes this, with those instructions
// on.
#pragma once

namespace warpmod::batch {

/// The high and low halves of products, where a lane counts as Radix bits.
template <int Radix>
struct lanes;

template <>
struct lanes<32> {
  using vector __attribute__((vector_size(64))) = uint32_t;

  static vector low(vector a, vector b) { return a * b; }
  static vector high(vector a, vector b) {
    const __m512i even = _mm512_mul_epu32(__m512i(a), __m512i(b));
    const __m512i odd = _mm512_mul_epu32(odd_lanes(__m512i(a)), odd_lanes(__m512i(b)));
    return vector(_mm512_mask_shuffle_epi32(odd, 0x5555, even, _MM_PERM_DDBB));
  }
  /// a * b + c * d, in the low Radix bits.
  static vector low_of_sum(vector a, vector b, vector c, vector d) { return a * b + c * d; }

  /// The lanes of a and then b that `indices` name.
  static vector pick(vector a, vector indices, vector b) {
    return vector(_mm512_permutex2var_epi32(__m512i(a), __m512i(indices), __m512i(b)));
  }

 private:
  static __m512i odd_lanes(__m512i a) { return _mm512_shuffle_epi32(a, _MM_PERM_DDBB); }
};

template <>
struct lanes<64> {
  using vector __attribute__((vector_size(64))) = uint64_t;

  static vector low(vector a, vector b) { return a * b; }
  static vector high(vector a, vector b) {
    const vector first = halves(a, b >> 32) + (halves(a, b) >> 32);
    const vector second = halves(a >> 32, b) + (first & 0xffffffff);
    return halves(a >> 32, b >> 32) + (first >> 32) + (second >> 32);
  }
  static vector low_of_sum(vector a, vector b, vector c, vector d) { return a * b + c * d; }

  static vector pick(vector a, vector indices, vector b) {
    return vector(_mm512_permutex2var_epi64(__m512i(a), __m512i(indices), __m512i(b)));
  }

 private:
  /// The products of the low halves.
  static vector halves(vector a, vector b) {
    return vector(_mm512_mul_epu32(__m512i(a), __m512i(b)));
  }
};

/// With IFMA, for m < 2^50.
template <>
struct lanes<52> : lanes<64> {
  static vector low(vector a, vector b) { return add_low(vector{}, a, b); }
  static vector high(vector a, vector b) {
    return vector(_mm512_madd52hi_epu64(__m512i{}, __m512i(a), __m512i(b)));
  }
  static vector low_of_sum(vector a, vector b, vector c, vector d) {
    return add_low(low(a, b), c, d) & ((uint64_t{1} << 52) - 1);
  }

 private:
  static vector add_low(vector sum, vector a, vector b) {
    return vector(_mm512_madd52lo_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }
};

/// The members, the steps and the bounds are those of lazy_butterflies<Bits>.
template <int Bits, int Radix>
class vector_butterflies {
 public:
  using scalar = lazy_butterflies<Bits>;
  using word = typename scalar::word;
  using bounds = typename scalar::bounds;
  using arithmetic = lanes<Radix>;
  using value = typename arithmetic::vector;
  static constexpr uint32_t width = sizeof(value) / sizeof(word);

  struct twiddle {
    value factor;
    value ratio;  ///< As the table has it, for a whole word.
  };

  explicit vector_butterflies(const scalar& b) : m_(value{} + b.modulus()) {}

  static twiddle broadcast(typename scalar::twiddle w) {
    return {value{} + w.factor, value{} + w.ratio};
  }

  template <int Bound>
  [[nodiscard]] value to(value a) const {
    if (Bound > 2) a = lowered(a, m_ + m_);
    return Bound > 1 ? lowered(a, m_) : a;
  }

  [[nodiscard]] value times(value a, const twiddle& w) const {
    const value q = arithmetic::high(a, w.ratio >> (detail::bits_of<word> - Radix));
    const value rest = arithmetic::low_of_sum(a, w.factor, q, -m_);
    return Bits == 31 ? lowered(rest, m_) : rest;
  }

  /// a * b / 2^Radix by Montgomery's method, in (0, 2m). `inverse` is 1/m modulo 2^Radix.
  [[nodiscard]] value over_radix(value a, value b, value inverse) const {
    const value multiple = arithmetic::low(arithmetic::low(a, b), inverse);
    return arithmetic::high(a, b) - arithmetic::high(multiple, m_) + m_;
  }

  void forward(value& x, value& y, const twiddle& w, bool reduces) const {
    const value kept = reduces ? lowered(x, half()) : x;
    const value product = times(y, w);
    x = kept + product;
    y = kept + half() - product;
  }

  void inverse(value& x, value& y, const twiddle& w, bool reduces) const {
    const value sum = x + y;
    y = times(x + half() - y, w);
    x = reduces ? lowered(sum, half()) : sum;
  }

 private:
  [[nodiscard]] value half() const { return Bits == 31 ? m_ : m_ + m_; }
  static value lowered(value a, value bound) { return a - bound < a ? a - bound : a; }

  value m_;
};

}  // namespace warpmod::batch
