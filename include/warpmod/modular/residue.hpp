// Values that are known to be reduced.
#pragma once

#include <warpmod/detail/convert.hpp>

namespace warpmod {

/// The bits of a double: what an element of fp64_ring<uint64_t> is stored as. It is a type of its
/// own, since the integer 6 is not the double 6.
class double_bits {
 public:
  constexpr double_bits() noexcept = default;

  /// From bits that were saved as an integer.
  template <class Bits>
  WARPMOD_HD constexpr explicit double_bits(Bits bits) noexcept
      : bits_(detail::checked_word<uint64_t>(bits)) {}

  WARPMOD_HD constexpr operator uint64_t() const noexcept { return bits_; }

 private:
  uint64_t bits_ = 0;
};

namespace detail {
struct double_form;
}

/// An element of a ring: one word in that ring's form. `Form` keeps the forms from mixing. The
/// default is 0.
template <class Word, class Form>
class residue {
  static constexpr bool is_double = detail::is_same<Form, detail::double_form>;

 public:
  using raw_type = detail::choose_t<is_double, double_bits, Word>;

  constexpr residue() noexcept = default;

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

 private:
  Word word_ = 0;
};

}  // namespace warpmod
