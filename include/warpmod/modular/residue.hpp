// Values that are known to be reduced.
#pragma once

#include <warpmod/detail/convert.hpp>

namespace warpmod {

/// The bits of a double: what an element of fp64_ring<uint64_t> is stored as. It is a type of its
/// own, since the integer 6 is not the double 6.
class double_bits {
 public:
  /// The double 0.
  constexpr double_bits() noexcept = default;

  /// From bits that were saved as an integer.
  template <class Bits>
  WARPMOD_HD constexpr explicit double_bits(Bits bits) noexcept
      : bits_(detail::checked_word<uint64_t>(bits)) {}

  /// The bits, for storage.
  WARPMOD_HD constexpr operator uint64_t() const noexcept { return bits_; }

 private:
  uint64_t bits_ = 0;
};

namespace detail {

/// The form of a residue that is stored as itself, in [0, m).
struct reduced {};
/// The same, in [0, Multiple * m).
template <int Multiple>
struct below_multiple {};
/// The form of a residue that is stored as a double with a whole value in [-m, m].
struct whole_double {};

/// The bound of a plain or a lazy form, in moduli. Other forms have 0.
template <class Form>
inline constexpr int multiple_of = is_same<Form, reduced> ? 1 : 0;
template <int Multiple>
inline constexpr int multiple_of<below_multiple<Multiple>> = Multiple;

}  // namespace detail

/// An element of a ring, in one word. The default is 0.
///
/// A ring's form is the way that it stores a residue, such as x * 2^32 modulo m. `Form` names it,
/// so that elements of different forms cannot mix.
template <class Word, class Form>
class residue {
  static constexpr bool is_double = detail::is_same<Form, detail::whole_double>;

 public:
  /// What `raw` returns.
  using raw_type = detail::choose_t<is_double, double_bits, Word>;

  /// The element 0.
  constexpr residue() noexcept = default;

  /// A `lazy` value converts to a larger bound, at no cost. Any other change of form is refused.
  template <class Other>
  WARPMOD_HD constexpr residue(residue<Word, Other> other) noexcept : word_(other.raw()) {
    constexpr bool are_lazy = detail::multiple_of<Form> != 0 && detail::multiple_of<Other> != 0;
    static_assert(are_lazy,
                  "warpmod: this residue is in another ring's form; use from(other_ring.to(x))");
    static_assert(!are_lazy || detail::multiple_of<Other> <= detail::multiple_of<Form>,
                  "warpmod: this lazy value may be past the bound that it is given to; "
                  "use ring.reduce<Bound>(x)");
  }

  /// Always refused: only a ring can make an element of an integer.
  template <class X, detail::when<detail::is_any_integer<X>> = 0>
  WARPMOD_HD constexpr residue(X /*x*/) noexcept {
    static_assert(!detail::is_any_integer<X>,
                  "warpmod: a plain integer is not an element of the ring; use ring.from(x), "
                  "or mod_int<M>, which mixes with integers");
  }

  /// Takes a word that is already in this form, and does not compare it with the modulus. An
  /// integer of another type stops the program unless Word holds it.
  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr residue assume_reduced(Raw raw) noexcept {
    static_assert(detail::is_same<Raw, double_bits> == is_double,
                  "warpmod: fp64_ring<uint64_t>, and no other ring, stores double_bits; "
                  "use from(x) for an integer");
    residue x;
    x.word_ = detail::checked_word<Word>(raw);
    return x;
  }

  /// The word as it is stored.
  [[nodiscard]] WARPMOD_HD constexpr raw_type raw() const noexcept { return raw_type{word_}; }

  /// For elements of one ring, in a form that has one word for each residue.
  friend WARPMOD_HD constexpr bool operator==(residue a, residue b) noexcept {
    static_assert(!is_double && detail::multiple_of<Form> <= 1,
                  "warpmod: this form has several words for one residue; use ring.equal(a, b), "
                  "after ring.reduce for a lazy value");
    return a.word_ == b.word_;
  }
  /// The opposite of `==`.
  friend WARPMOD_HD constexpr bool operator!=(residue a, residue b) noexcept { return !(a == b); }

 private:
  Word word_ = 0;
};

}  // namespace warpmod
