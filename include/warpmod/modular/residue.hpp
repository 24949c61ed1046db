// Values that are known to be reduced.
#pragma once

#include <warpmod/detail/convert.hpp>

namespace warpmod {

/// An element of a ring: one word in that ring's form. `Form` keeps the forms from mixing. The
/// default is 0.
template <class Word, class Form>
class residue {
 public:
  constexpr residue() noexcept = default;

  /// Takes a word that is already in this form, and does not compare it with the modulus. An
  /// integer
  /// of another type stops the program unless Word holds it.
  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr residue assume_reduced(Raw raw) noexcept {
    residue x;
    x.word_ = detail::checked_word<Word>(raw);
    return x;
  }

  /// The word as it is stored.
  [[nodiscard]] WARPMOD_HD constexpr Word raw() const noexcept { return word_; }

 private:
  Word word_ = 0;
};

}  // namespace warpmod
