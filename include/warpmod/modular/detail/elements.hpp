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
  [[nodiscard]] WARPMOD_HD static constexpr Word raw(element a) noexcept { return a.raw(); }
};

}  // namespace warpmod::detail
