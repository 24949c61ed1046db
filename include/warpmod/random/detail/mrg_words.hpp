// The six words that MRG32k3a is saved as.
#pragma once

#include <warpmod/random/detail/mrg_component.hpp>

namespace warpmod::detail {

/// Six integers of any types, in braces or in an array. One that no word holds becomes 2^32 - 1,
/// which `check` refuses.
class mrg_words {
 public:
  template <class... X, when<sizeof...(X) == 6> = 0>
  WARPMOD_HD constexpr mrg_words(X... x) noexcept : words_{saturated(x)...} {}

  template <class X = uint32_t>
  WARPMOD_HD constexpr mrg_words(const array<X, 6>& x) noexcept
      : mrg_words(x[0], x[1], x[2], x[3], x[4], x[5]) {}

  [[nodiscard]] WARPMOD_HD constexpr warpmod_mrg32k3a state() const noexcept {
    return {{{words_[0], words_[1], words_[2]}, {words_[3], words_[4], words_[5]}}};
  }

  [[nodiscard]] WARPMOD_HD constexpr warpmod_status check() const noexcept {
    for (int i = 0; i < 6; ++i) {
      if (words_[i] >= (i < 3 ? mrg_first::m : mrg_second::m)) return WARPMOD_STATE_WORD_TOO_LARGE;
    }
    const bool is_stuck =
        (words_[0] | words_[1] | words_[2]) == 0 || (words_[3] | words_[4] | words_[5]) == 0;
    return is_stuck ? WARPMOD_STATE_ALL_ZERO : WARPMOD_OK;
  }

 private:
  template <class X>
  WARPMOD_HD static constexpr uint32_t saturated(X x) noexcept {
    return low_half(lesser(wrapping_cast<uint64_t>(x), max_of<uint32_t>));
  }

  uint32_t words_[6];
};

}  // namespace warpmod::detail
