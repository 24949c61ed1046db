// Values that are known to be reduced.
#pragma once

#include <warpmod/detail/traits.hpp>

namespace warpmod {

/// An element of a ring: one word in that ring's form. `Form` keeps the forms from mixing. The
/// default is 0.
template <class Word, class Form>
class residue {
 public:
  constexpr residue() noexcept = default;

  /// Takes a word that is already in this form, with no check.
  [[nodiscard]] WARPMOD_HD static constexpr residue assume_reduced(Word word) noexcept {
    residue x;
    x.word_ = word;
    return x;
  }

  /// The word as it is stored.
  [[nodiscard]] WARPMOD_HD constexpr Word raw() const noexcept { return word_; }

 private:
  Word word_ = 0;
};

}  // namespace warpmod
