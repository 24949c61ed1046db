// Butterflies for moduli that leave a word no spare bits. Their values are always in [0, m). See
// butterflies.hpp for the members.
#pragma once

#include <warpmod/modular/fold.hpp>
#include <warpmod/modular/montgomery_ring.hpp>

namespace warpmod {
namespace detail {  // Its members are public through the classes below.

/// Butterflies whose twiddles are elements of a ring. Values stay plain words: Montgomery's product
/// of a plain word and an element is plain.
template <class Ring>
class ring_butterflies {
 public:
  using word = typename Ring::word;        ///< uint32_t or uint64_t.
  using value = word;                      ///< Always in [0, m).
  using twiddle = typename Ring::element;  ///< A butterfly's factor w, as `prepare` makes it.

  /// A value with bound c is in [0, c m). Only a sum that is about to be reduced is past m.
  struct bounds {
    static constexpr int most = 2;     ///< Of such a sum.
    static constexpr int fresh = 1;    ///< After `from`.
    static constexpr int reduced = 1;  ///< After a butterfly.
    static constexpr int settled = 1;  ///< A bound on every product.
    /// The bound after `times`.
    WARPMOD_HD static constexpr int product(int /*operand*/) noexcept { return 1; }
  };

  /// With the ring's modulus.
  WARPMOD_HD constexpr explicit ring_butterflies(const Ring& ring = Ring{}) noexcept
      : ring_(ring) {}

  /// The modulus, m.
  [[nodiscard]] WARPMOD_HD constexpr word modulus() const noexcept { return ring_.modulus(); }

  /// Any integer as a factor.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr twiddle prepare(X w) const noexcept {
    return ring_.from(w, integer);
  }

  /// The value for any integer.
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr value from(X x) const noexcept {
    return ring_.to(prepare(x));
  }

  /// As `from`, for a word that is already in [0, m).
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr value assume_reduced(X x) noexcept {
    return checked_word<word>(x);
  }

  /// The integer in [0, m) that a value stands for, at no cost.
  template <int Bound = bounds::most>
  [[nodiscard]] WARPMOD_HD static constexpr word to(value a) noexcept {
    return a;
  }

  /// a + b.
  [[nodiscard]] WARPMOD_HD constexpr value add(value a, value b) const noexcept {
    return ring_.add(Ring::assume_reduced(a), Ring::assume_reduced(b)).raw();
  }

  /// a - b.
  [[nodiscard]] WARPMOD_HD constexpr value sub(value a, value b) const noexcept {
    return ring_.sub(Ring::assume_reduced(a), Ring::assume_reduced(b)).raw();
  }

  /// a * w.
  [[nodiscard]] WARPMOD_HD constexpr value times(value a, twiddle w) const noexcept {
    return ring_.mul(Ring::assume_reduced(a), w, integer).raw();
  }

  /// a * b.
  [[nodiscard]] WARPMOD_HD constexpr value mul(value a, value b) const noexcept {
    return times(a, prepare(b));
  }

  /// x, y = x + w y, x - w y. It always reduces.
  WARPMOD_HD constexpr void forward(value& x, value& y, twiddle w,
                                    bool /*reduces*/ = true) const noexcept {
    const value product = times(y, w);
    y = sub(x, product);
    x = add(x, product);
  }

  /// x, y = x + y, (x - y) w. It always reduces.
  WARPMOD_HD constexpr void inverse(value& x, value& y, twiddle w,
                                    bool /*reduces*/ = true) const noexcept {
    const value difference = sub(x, y);
    x = add(x, y);
    y = times(difference, w);
  }

 private:
  Ring ring_;
  char filler_ = 0;  // GCC takes an empty object, as Goldilocks is, for an uninitialised one.
};

}  // namespace detail

/// Butterflies modulo any odd m that T holds. See butterflies.hpp for faster ones for a smaller m.
template <class T>
class montgomery_butterflies : public detail::ring_butterflies<montgomery_ring<T>> {
 public:
  /// Modulo 1.
  constexpr montgomery_butterflies() noexcept = default;

  /// Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit montgomery_butterflies(
      const detail::modulus_argument<T, detail::odd_modulus>& m) noexcept
      : detail::ring_butterflies<montgomery_ring<T>>(montgomery_ring<T>(m)) {}

  /// Whether `m`, a modulus or a ring's state, is odd and fits T.
  template <class M>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const M& m) noexcept {
    return montgomery_ring<T>::accepts(m);
  }
};

/// Butterflies modulo 2^64 - 2^32 + 1. See butterflies.hpp for how they are used.
class goldilocks_butterflies : public detail::ring_butterflies<goldilocks> {
 public:
  /// a + b.
  [[nodiscard]] WARPMOD_HD static constexpr value add(value a, value b) noexcept {
    return ring_butterflies().add(a, b);
  }
  /// a - b.
  [[nodiscard]] WARPMOD_HD static constexpr value sub(value a, value b) noexcept {
    return ring_butterflies().sub(a, b);
  }
};

}  // namespace warpmod
