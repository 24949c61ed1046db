// Many powers with one exponent. Their products follow one chain, so they can skip its zero bits,
// which lanes with different exponents cannot.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/modular/fast_modulus.hpp>

namespace warpmod::batch {

/// Sliding windows: the exponent is cut into odd digits, with runs of zeros between them.
class power_chain {
 public:
  /// Wider digits repay their table only if many bits are set.
  WARPMOD_HD explicit power_chain(uint128 exponent) : exponent_(exponent) {
    uint64_t ones = exponent.high != 0 ? ~uint64_t{0} : exponent.low;
    for (int i = 0; i < 4; ++i) ones &= ones - 1;
    width_ = ones == 0 ? 1 : 2;
    for (int i = 4; i < 11; ++i) ones &= ones - 1;
    width_ += ones == 0 ? 0 : 1;
  }

  [[nodiscard]] WARPMOD_HD uint128 exponent() const { return exponent_; }

  /// Raises each of `x` to the exponent. Their products do not wait for each other.
  template <class Ring, class Element, int N, class Method>
  WARPMOD_HD void raise(const Ring& ring, Element (&x)[N], Method method) const {
    Element odd_powers[N][4]{};
    for (int i = 0; i < N; ++i) {
      Element* const row = odd_powers[i];
      row[0] = x[i], x[i] = ring.from(1U, method);
      if (width_ == 1) continue;
      const Element square = detail::square_in(ring, row[0], method);
      row[1] = ring.mul(row[0], square, method);
      if (width_ == 2) continue;
      row[2] = ring.mul(row[1], square, method);
      row[3] = ring.mul(row[2], square, method);
    }
    bool is_one = true;
    WARPMOD_NO_UNROLL
    for (int part = (detail::bit_width(exponent_) + 31) / 32 - 1; part >= 0; --part) {
      WARPMOD_NO_UNROLL
      for (digits rest{static_cast<uint32_t>((exponent_ >> 32 * part).low)}; rest.place > 0;) {
        const int before = rest.place;
        const uint32_t digit = rest.take(width_);
        WARPMOD_NO_UNROLL
        for (int squares = is_one ? 0 : before - rest.place; squares > 0; --squares) {
          for (Element& y : x) y = detail::square_in(ring, y, method);
        }
        if (digit == 0) break;
        for (int i = 0; i < N; ++i) {
          const Element factor = detail::pick<4>(odd_powers[i], digit, 4);
          x[i] = is_one ? factor : ring.mul(x[i], factor, method);
        }
        is_one = false;
      }
    }
  }

 private:
  /// What is left of 32 bits of the exponent: those below `place`.
  struct digits {
    uint32_t bits;
    int place = 32;

    /// The next odd digit, whose lowest bit is then at `place`. It is 0 if only zeros are left.
    WARPMOD_HD uint32_t take(int width) {
      const int lowest = detail::greater(detail::bit_width(bits) - width, 0);
      const uint32_t window = bits >> lowest;
      const int zeros = window % 2 == 1 || window == 0 ? 0 : window == 4 ? 2 : 1;
      place = lowest + zeros;
      bits -= window << lowest;
      return window >> zeros;
    }
  };

  uint128 exponent_;
  int width_;
};

/// Raises N stored words of a ring.
template <class Word, int N, class Method>
struct shared_powers {
  const power_chain& chain;
  Word* words;
  Method method;

  template <class Ring>
  WARPMOD_HD void in(const Ring& ring) const {
    if constexpr (detail::has_integer_operands<Ring>) {
      detail::with_ring_for<detail::job::chain, Word>(ring.state(), method, *this);
    } else {
      typename Ring::element x[N];
      for (int i = 0; i < N; ++i) x[i] = ring.assume_reduced(decltype(ring.raw(x[0])){words[i]});
      chain.raise(ring, x, method);
      for (int i = 0; i < N; ++i) words[i] = ring.raw(x[i]);
    }
  }

  /// For plain words, in the ring that the chooser picked.
  template <class Ring>
  WARPMOD_HD void operator()(const Ring& ring) const {
    typename Ring::element x[N];
    for (int i = 0; i < N; ++i) x[i] = ring.from(words[i], method);
    chain.raise(ring, x, method);
    for (int i = 0; i < N; ++i)
      words[i] = detail::whole_power(ring, x[i], words[i], chain.exponent());
  }
};

}  // namespace warpmod::batch
