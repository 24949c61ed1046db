// What the rings whose elements are residues share.
#pragma once

#include <warpmod/method.hpp>
#include <warpmod/modular/detail/euclid.hpp>
#include <warpmod/modular/residue.hpp>

namespace warpmod::detail {

/// The members that follow from a ring's own `from`, `to` and `sub`.
template <class Ring, class Word, class Form>
class with_elements {
 public:
  /// A residue, as this ring stores it.
  using element = residue<Word, Form>;

  /// The reverse of `raw`, at no cost. The word is not compared with the modulus.
  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr element assume_reduced(Raw raw) noexcept {
    return element::assume_reduced(raw);
  }
  /// An element as it is stored.
  [[nodiscard]] WARPMOD_HD static constexpr auto raw(element a) noexcept { return a.raw(); }

  /// -a.
  [[nodiscard]] WARPMOD_HD constexpr element neg(element a) const noexcept {
    return ring().sub(element{}, a);
  }

  /// Whether a and b stand for the same residue.
  [[nodiscard]] WARPMOD_HD constexpr bool equal(element a, element b) const noexcept {
    if constexpr (is_same<Form, double_form>) {
      return ring().to(a) == ring().to(b);
    } else {
      return a == b;
    }
  }

  /// The x with a * x = 1, if a and the modulus have no common factor.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr inverse_result<element> inverse(
      element a, Method method = {}) const noexcept {
    return inverse_in(ring(), a, method);
  }

 private:
  [[nodiscard]] WARPMOD_HD constexpr const Ring& ring() const noexcept {
    return static_cast<const Ring&>(*this);
  }
};

/// @cond

/// The word that an element of any ring is in memory, for code that moves whole buffers of them.
template <class Ring>
WARPMOD_HD constexpr typename Ring::word stored_word(typename Ring::element a) noexcept {
  return Ring::raw(a);
}

/// The element that `word` is in memory.
template <class Ring>
WARPMOD_HD constexpr typename Ring::element from_stored_word(typename Ring::word word) noexcept {
  using raw_type = decltype(Ring::raw(typename Ring::element{}));
  return Ring::assume_reduced(raw_type{word});
}

/// @endcond

}  // namespace warpmod::detail
