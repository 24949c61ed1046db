// A word_ring that has no state, so that its members can be static.
#pragma once

#include <warpmod/modular/detail/word_ring.hpp>

namespace warpmod::detail {

/// The members of every ring whose modulus is a constant.
template <class Form, class Element>
class constant_ring {
  using ring = word_ring<Form, Element>;

 public:
  /// @name The members of every ring
  /// @{

  /// As in word_ring.
  using word = typename Form::word;
  using element = Element;
  using prepared = prepared_in<Form, Element>;

  [[nodiscard]] WARPMOD_HD static constexpr word modulus() noexcept { return ring::modulus(); }
  [[nodiscard]] WARPMOD_HD static constexpr word to(element a) noexcept { return ring{}.to(a); }
  [[nodiscard]] WARPMOD_HD static constexpr word raw(element a) noexcept { return a.raw(); }
  [[nodiscard]] WARPMOD_HD static constexpr element neg(element a) noexcept {
    return ring{}.neg(a);
  }
  [[nodiscard]] WARPMOD_HD static constexpr element add(element a, element b) noexcept {
    return ring{}.add(a, b);
  }
  [[nodiscard]] WARPMOD_HD static constexpr element sub(element a, element b) noexcept {
    return ring{}.sub(a, b);
  }
  [[nodiscard]] WARPMOD_HD static constexpr bool equal(element a, element b) noexcept {
    return ring{}.equal(a, b);
  }
  [[nodiscard]] WARPMOD_HD static constexpr prepared prepare(element b) noexcept {
    return ring{}.prepare(b);
  }

  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr element assume_reduced(Raw raw) noexcept {
    return element::assume_reduced(raw);
  }
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element from(X x, Method method = {}) noexcept {
    return ring{}.from(x, method);
  }
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element from_products(const accumulator<word>& sum,
                                                                  Method method = {}) noexcept {
    return ring{}.from_products(sum, method);
  }
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element mul(element a, element b,
                                                        Method method = {}) noexcept {
    return ring{}.mul(a, b, method);
  }
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element square(element a, Method method = {}) noexcept {
    return ring{}.square(a, method);
  }
  template <class Factor, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr element mul(element a,
                                                        const prepared_factor<Element, Factor>& w,
                                                        Method method = {}) noexcept {
    return ring{}.mul(a, w, method);
  }
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD static constexpr inverse_result<element> inverse(
      element a, Method method = {}) noexcept {
    return ring{}.inverse(a, method);
  }
  /// @}
};

}  // namespace warpmod::detail
