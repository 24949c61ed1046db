// Bloom filters in which a key picks one word, and sets a few of its bits.
#pragma once

#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

/// The word and the bits of a key. The table's own filter follows the keys' order, so that it is
/// built as they are read. A staged one swaps the two hashes, so that it fails on other keys.
struct filter_mark {
  uint32_t word;
  uint32_t bits;

  template <class Word>
  WARPMOD_HD static constexpr filter_mark in_table(Word key, uint32_t words) noexcept {
    return {mul_high(top_of(key), words), bits_from<4>(mixed(key))};
  }

  /// It has fewer bits for each key, so it sets fewer.
  template <class Word>
  WARPMOD_HD static constexpr filter_mark staged(Word key, uint32_t words) noexcept {
    return {mul_high(mixed(key), words), bits_from<3>(top_of(key))};
  }

  [[nodiscard]] WARPMOD_HD bool is_in(const uint32_t* filter) const noexcept {
    return (~filter[word] & bits) == 0;
  }

  /// Other threads of a device may do the same.
  WARPMOD_HD void add_to(uint32_t* filter) const noexcept {
#ifdef __CUDA_ARCH__
    atomicOr(filter + word, bits);
#else
    filter[word] |= bits;
#endif
  }

 private:
  template <class Word>
  WARPMOD_HD static constexpr uint32_t top_of(Word key) noexcept {
    return static_cast<uint32_t>(key >> (bits_of<Word> - 32));
  }

  /// The shift brings down the top bits, which for a small modulus are all that a key has.
  template <class Word>
  WARPMOD_HD static constexpr uint32_t mixed(Word key) noexcept {
    return (static_cast<uint32_t>(key) ^ top_of(key) >> 15) * 0x85ebca6b;
  }

  template <int Count>
  WARPMOD_HD static constexpr uint32_t bits_from(uint32_t hash) noexcept {
    uint32_t bits = 0;
    for (int i = 1; i <= Count; ++i) bits |= 1U << (hash >> (32 - 5 * i) & 31);
    return bits;
  }
};

}  // namespace warpmod::detail
