// Butterflies for moduli that leave no room to be lazy. Their values are always in [0, m). See
// butterflies.hpp for the members.
#pragma once

#include <warpmod/detail/short_product.hpp>
#include <warpmod/modular/fold.hpp>
#include <warpmod/modular/montgomery_ring.hpp>

namespace warpmod {
namespace detail {

/// Butterflies whose twiddles are elements of a ring. Values stay plain words: Montgomery's product
/// of a plain word and an element is plain. Self has `add` and `sub`.
template <class Self, class Ring>
class ring_butterflies {
 public:
  using word = typename Ring::word;
  using value = word;
  using twiddle = typename Ring::element;

  /// As for the lazy types. Only a sum that is about to be reduced is past m.
  struct bounds {
    static constexpr int most = 2;
    static constexpr int fresh = 1;
    static constexpr int reduced = 1;
    static constexpr int settled = 1;
    WARPMOD_HD static constexpr int product(int /*operand*/) noexcept { return 1; }
  };

  WARPMOD_HD constexpr explicit ring_butterflies(const Ring& ring = Ring{}) noexcept
      : ring_(ring) {}

  [[nodiscard]] WARPMOD_HD constexpr word modulus() const noexcept { return ring_.modulus(); }

  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr twiddle prepare(X w) const noexcept {
    return ring_.from(w, integer);
  }
  template <class X>
  [[nodiscard]] WARPMOD_HD constexpr value from(X x) const noexcept {
    return ring_.to(prepare(x));
  }
  template <class X>
  [[nodiscard]] WARPMOD_HD static constexpr value assume_reduced(X x) noexcept {
    return checked_word<word>(x);
  }

  template <int Bound = bounds::most>
  [[nodiscard]] WARPMOD_HD static constexpr word to(value a) noexcept {
    return a;
  }

  [[nodiscard]] WARPMOD_HD constexpr value times(value a, twiddle w) const noexcept {
    return ring_.mul(Ring::assume_reduced(a), w, integer).raw();
  }
  [[nodiscard]] WARPMOD_HD constexpr value mul(value a, value b) const noexcept {
    return times(a, prepare(b));
  }

  WARPMOD_HD constexpr void forward(value& x, value& y, twiddle w,
                                    bool /*reduces*/ = true) const noexcept {
    const value product = times(y, w);
    y = self().sub(x, product);
    x = self().add(x, product);
  }

  WARPMOD_HD constexpr void inverse(value& x, value& y, twiddle w,
                                    bool /*reduces*/ = true) const noexcept {
    const value difference = self().sub(x, y);
    x = self().add(x, y);
    y = times(difference, w);
  }

 private:
  [[nodiscard]] WARPMOD_HD constexpr const Self& self() const noexcept {
    return static_cast<const Self&>(*this);
  }

  Ring ring_;
  char filler_ = 0;  // GCC takes an empty object, as Goldilocks is, for an uninitialised one.
};

}  // namespace detail

/// For any odd m.
template <class T>
class montgomery_butterflies
    : public detail::ring_butterflies<montgomery_butterflies<T>, montgomery_ring<T>> {
  using base = detail::ring_butterflies<montgomery_butterflies<T>, montgomery_ring<T>>;

 public:
  using typename base::value;

  constexpr montgomery_butterflies() noexcept = default;

  /// Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit montgomery_butterflies(
      const detail::modulus_argument<T, detail::odd_modulus>& m) noexcept
      : base(montgomery_ring<T>(m)) {}

  template <class M>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const M& m) noexcept {
    return montgomery_ring<T>::accepts(m);
  }

  [[nodiscard]] WARPMOD_HD constexpr value add(value a, value b) const noexcept {
    return detail::add_mod(a, b, this->modulus());
  }
  [[nodiscard]] WARPMOD_HD constexpr value sub(value a, value b) const noexcept {
    return detail::sub_mod(a, b, this->modulus());
  }
};

/// For 2^64 - 2^32 + 1.
class goldilocks_butterflies : public detail::ring_butterflies<goldilocks_butterflies, goldilocks> {
 public:
  [[nodiscard]] WARPMOD_HD static constexpr value add(value a, value b) noexcept {
    return sub(a, goldilocks::modulus() - b);
  }
  [[nodiscard]] WARPMOD_HD static constexpr value sub(value a, value b) noexcept {
    return detail::sub_goldilocks(a, b);
  }
};

}  // namespace warpmod
