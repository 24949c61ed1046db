// What the rings whose elements are residues share.
#pragma once

#include <warpmod/modular/residue.hpp>

namespace warpmod::detail {

/// Gives a ring `assume_reduced` and `raw`.
template <class Word, class Form>
struct with_elements {
  using element = residue<Word, Form>;

  template <class Raw>
  [[nodiscard]] WARPMOD_HD static constexpr element assume_reduced(Raw raw) noexcept {
    return element::assume_reduced(raw);
  }
  [[nodiscard]] WARPMOD_HD static constexpr auto raw(element a) noexcept { return a.raw(); }
};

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

}  // namespace warpmod::detail
