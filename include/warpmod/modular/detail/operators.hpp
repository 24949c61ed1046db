// The operators of a value that knows its ring.
#pragma once

#include <warpmod/modular/ring.hpp>

namespace warpmod::detail {

/// @cond
/// A ring may have a `pow` of its own, which a member of that name would hide.
template <class Ring, class Element, class Exponent, class Method>
WARPMOD_HD constexpr Element power_of(const Ring& ring, Element x, Exponent exponent,
                                      Method method) noexcept {
  return pow(ring, x, exponent, method);
}

template <class Ring>
WARPMOD_HD constexpr auto same_modulus(const Ring* a, const Ring* b) noexcept
    -> decltype(a->modulus() == b->modulus()) {
  return a->modulus() == b->modulus();
}
/// For a ring that has none.
WARPMOD_HD constexpr bool same_modulus(const void* /*a*/, const void* /*b*/) noexcept {
  return true;
}
/// @endcond

/// What mod_int and in_ring share.
template <class Value>
class ring_operators {
  // Value has `its_ring()`, `with(element)` for a Value in the same ring, and `lift(x)` for the
  // element of an operand.

 public:
  /// This to a power, with x^0 = 1. A negative exponent stops the program.
  template <class Exponent, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr Value pow(Exponent exponent,
                                               Method method = {}) const noexcept {
    return self().with(power_of(self().its_ring(), self().lift(self()), exponent, method));
  }

  /// The x with *this * x = 1. If there is none it is 0, which is an inverse only modulo 1. Its
  /// time depends on the value.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr Value inverse(Method method = {}) const noexcept {
    return self().with(self().its_ring().inverse(self().lift(self()), method).value);
  }

  /// @name Operators
  /// @{

  /// In the ring, where either operand may be a plain integer. Dividing by a value with no inverse
  /// stops the program.
  friend WARPMOD_HD constexpr Value operator+(Value a, Value b) noexcept { return a.sum(b); }
  friend WARPMOD_HD constexpr Value operator-(Value a, Value b) noexcept { return a.difference(b); }
  friend WARPMOD_HD constexpr Value operator*(Value a, Value b) noexcept { return a.product(b); }
  friend WARPMOD_HD constexpr Value operator/(Value a, Value b) noexcept {
    return a * b.reciprocal();
  }
  friend WARPMOD_HD constexpr bool operator==(Value a, Value b) noexcept { return a.equals(b); }
  friend WARPMOD_HD constexpr bool operator!=(Value a, Value b) noexcept { return !(a == b); }

  WARPMOD_HD constexpr Value operator+() const noexcept { return self(); }
  WARPMOD_HD constexpr Value operator-() const noexcept {
    return self().with(self().its_ring().neg(self().lift(self())));
  }

  template <class X = Value>
  WARPMOD_HD constexpr Value& operator+=(X x) noexcept {
    return set(self() + x);
  }
  template <class X = Value>
  WARPMOD_HD constexpr Value& operator-=(X x) noexcept {
    return set(self() - x);
  }
  template <class X = Value>
  WARPMOD_HD constexpr Value& operator*=(X x) noexcept {
    return set(self() * x);
  }
  template <class X = Value>
  WARPMOD_HD constexpr Value& operator/=(X x) noexcept {
    return set(self() / x);
  }

  WARPMOD_HD constexpr Value& operator++() noexcept { return *this += 1U; }
  WARPMOD_HD constexpr Value& operator--() noexcept { return *this -= 1U; }
  WARPMOD_HD constexpr Value operator++(int) noexcept {
    const Value before = self();
    return ++*this, before;
  }
  WARPMOD_HD constexpr Value operator--(int) noexcept {
    const Value before = self();
    return --*this, before;
  }
  /// @}

 private:
  [[nodiscard]] WARPMOD_HD constexpr const Value& self() const noexcept {
    return static_cast<const Value&>(*this);
  }
  WARPMOD_HD constexpr Value& set(Value x) noexcept { return static_cast<Value&>(*this) = x; }

  // The operators are not friends of Value, so these reach its members for them.

  [[nodiscard]] WARPMOD_HD constexpr Value sum(Value b) const noexcept {
    return self().with(b.its_ring().add(b.lift(self()), b.lift(b)));
  }
  [[nodiscard]] WARPMOD_HD constexpr Value difference(Value b) const noexcept {
    return self().with(b.its_ring().sub(b.lift(self()), b.lift(b)));
  }
  [[nodiscard]] WARPMOD_HD constexpr Value product(Value b) const noexcept {
    return self().with(b.its_ring().mul(b.lift(self()), b.lift(b)));
  }
  [[nodiscard]] WARPMOD_HD constexpr bool equals(Value b) const noexcept {
    return b.its_ring().equal(b.lift(self()), b.lift(b));
  }
  [[nodiscard]] WARPMOD_HD constexpr Value reciprocal() const noexcept {
    const auto [value, exists] = self().its_ring().inverse(self().lift(self()));
    require(
        exists,
        WARPMOD_CAUSE("the divisor has no inverse: it is 0, or shares a factor with the modulus"));
    return self().with(value);
  }
};

}  // namespace warpmod::detail
