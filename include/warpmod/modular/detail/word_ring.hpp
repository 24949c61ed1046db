// The ring over a form, which all of our rings of one word are.
//
// A form is a way to store a residue in a word. It holds a reference to its `modulus_type`, and has
// these members on bare words:
//
//     from(x, method)  to(a)  add(a, b)  sub(a, b)  mul(a, b, method)
//     prepare(b)                   a factor for `times`, or b itself if `mul` is as fast
//     times(a, factor, method)
//     square(a, method)  from_products(sum, method)    optional
#pragma once

#include <warpmod/modular/detail/euclid.hpp>
#include <warpmod/modular/detail/over_modulus.hpp>
#include <warpmod/modular/ring.hpp>

namespace warpmod::detail {

/// A factor that a ring with this Element has prepared. The default is 0.
template <class Element, class Factor>
struct prepared_factor {
  Factor factor{};  ///< Private.
};

/// @cond
template <class Form>
WARPMOD_HD Form any_form() noexcept;
template <class Form, class Element>
using prepared_in = prepared_factor<Element, decltype(any_form<Form>().prepare(0))>;
/// @endcond

/// The members of every ring whose modulus comes at run time.
template <class Form, class Element>
class word_ring : public Form::modulus_type {
 public:
  using word = typename Form::word;             ///< uint32_t or uint64_t.
  using element = Element;                      ///< A residue, as this ring stores it.
  using prepared = prepared_in<Form, Element>;  ///< What `prepare` returns.

  /// Modulo 1.
  constexpr word_ring() noexcept = default;

  /// From a modulus, or from the state of any ring of this width. Stops unless `accepts(m)`.
  template <class M>
  WARPMOD_HD constexpr explicit word_ring(const M& m) noexcept : Form::modulus_type(m) {}

  /// The element for any integer.
  template <class X, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element from(X x, Method method = {}) const noexcept {
    return stored(form().from(x, method));
  }

  /// The element for a sum of products of `raw` words. fp64_ring<uint64_t> lacks this.
  template <class Method = automatic_t, class F = Form,
            class = decltype(some<F>().from_products({}, Method{}))>
  [[nodiscard]] WARPMOD_HD constexpr element from_products(const accumulator<word>& sum,
                                                           Method method = {}) const noexcept {
    return stored(form().from_products(sum.total(), method));
  }

  /// The integer in [0, m) that an element stands for.
  [[nodiscard]] WARPMOD_HD constexpr word to(element a) const noexcept {
    return form().to(a.raw());
  }

  /// An element as it is stored.
  [[nodiscard]] WARPMOD_HD static constexpr auto raw(element a) noexcept { return a.raw(); }

  /// The reverse of `raw`, at no cost. The word is not compared with the modulus.
  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr element assume_reduced(Raw raw) noexcept {
    return element::assume_reduced(raw);
  }

  /// a + b.
  [[nodiscard]] WARPMOD_HD constexpr element add(element a, element b) const noexcept {
    return stored(form().add(a.raw(), b.raw()));
  }

  /// a - b.
  [[nodiscard]] WARPMOD_HD constexpr element sub(element a, element b) const noexcept {
    return stored(form().sub(a.raw(), b.raw()));
  }

  /// -a.
  [[nodiscard]] WARPMOD_HD constexpr element neg(element a) const noexcept {
    return sub(element{}, a);
  }

  /// Whether a and b stand for the same residue.
  [[nodiscard]] WARPMOD_HD constexpr bool equal(element a, element b) const noexcept {
    return is_same<decltype(a.raw()), word> ? a.raw() == b.raw() : to(a) == to(b);
  }

  /// a * b.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(element a, element b,
                                                 Method method = {}) const noexcept {
    return stored(form().mul(a.raw(), b.raw(), method));
  }

  /// a * a, which some rings find faster.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element square(element a, Method method = {}) const noexcept {
    return stored(square_in(form(), word{a.raw()}, method));
  }

  /// The fastest form of a factor that is used many times. It may cost a division.
  [[nodiscard]] WARPMOD_HD constexpr prepared prepare(element b) const noexcept {
    return prepared{form().prepare(b.raw())};
  }

  /// a * w, for a factor that was prepared with this modulus.
  template <class Factor, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr element mul(element a,
                                                 const prepared_factor<Element, Factor>& w,
                                                 Method method = {}) const noexcept {
    if constexpr (is_same<Factor, word>) {
      return stored(form().mul(a.raw(), w.factor, method));
    } else {
      return stored(form().times(a.raw(), w.factor, method));
    }
  }

  /// The x with a * x = 1, if a and the modulus have no common factor.
  template <class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr inverse_result<element> inverse(
      element a, Method method = {}) const noexcept {
    const auto [value, exists] = invert(to(a), this->modulus(), method);
    return {from(value, method), exists};
  }

 private:
  [[nodiscard]] WARPMOD_HD constexpr Form form() const noexcept { return Form{*this}; }

  WARPMOD_HD static constexpr element stored(word a) noexcept {
    return element::assume_reduced(decltype(element{}.raw()){a});
  }
};

/// The ring of a form over a run-time modulus that meets Rule. Rings with one Tag share elements.
template <template <class> class Form, class T, class Rule, class Tag = Rule>
using ring_over = word_ring<Form<over_modulus<T, Rule>>, residue<word_t<T>, Tag>>;

}  // namespace warpmod::detail
