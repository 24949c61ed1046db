// The part of a power table that answers most look-ups in one access.
//
// The keys are cut into equal ranges. Each has a bucket, which tells where its keys begin in the
// sorted array, and has a copy of the first few. A copy needs only the bits that the range leaves
// open.
#pragma once

#include <warpmod/array.hpp>
#include <warpmod/detail/overlap.hpp>
#include <warpmod/detail/word.hpp>

namespace warpmod::detail {

/// key / 2^W * buckets. Its whole part is the bucket, and its fraction tells the keys there apart.
struct key_place {
  uint32_t bucket;
  uint32_t high;  ///< The fraction's first 32 bits,
  uint32_t low;   ///< and its next.

  WARPMOD_HD static constexpr key_place of(uint32_t key, uint32_t buckets) noexcept {
    const uint64_t product = mul_wide(key, buckets);
    return {high_half(product), low_half(product), 0};
  }
  WARPMOD_HD static constexpr key_place of(uint64_t key, uint32_t buckets) noexcept {
    const uint64_t low = mul_wide(low_half(key), buckets);
    const uint64_t high = mad_wrapping(high_half(key), buckets, high_half(low));
    return {high_half(high), low_half(high), low_half(low)};
  }
};

inline constexpr uint32_t no_position = ~uint32_t{0};

/// It has as many words as a key has bytes. The first is the position, with `has_more` in its top
/// bit. Then come each slot's `high`, and last, packed together, the top bits of each slot's `low`.
///
/// Slots that are left over repeat the last key. An empty bucket is all ones.
template <class Word, int Slots>
struct bucket {
  static constexpr uint32_t slots = Slots;
  static constexpr int size = sizeof(Word);
  static constexpr int low_bits = (size - 1 - Slots) * 32 / Slots;
  /// Two keys' fractions differ by at least `buckets` / 2^W, which the bits that are kept must
  /// show.
  static constexpr uint32_t fewest_buckets = 1U << (bits_of<Word> - 32 - low_bits);
  static constexpr uint32_t has_more = 1U << 31;

  array<uint32_t, size> words;

  /// A device takes 16 bytes at a time, unless a copy of the table is aligned to only 8.
  WARPMOD_HD static bucket at(const void* all, uint32_t index) noexcept {
    const bucket* const own = static_cast<const bucket*>(all) + index;
#ifdef __CUDA_ARCH__
    bucket loaded;
    if (address_of(all) % 16 == 0) {
      for (int i = 0; i < size; i += 4) {
        const uint4 part = reinterpret_cast<const uint4*>(own)[i / 4];
        loaded.words[i] = part.x, loaded.words[i + 1] = part.y;
        loaded.words[i + 2] = part.z, loaded.words[i + 3] = part.w;
      }
    } else {  // Without `volatile`, nvcc would make both branches this one.
      for (int i = 0; i < size; ++i)
        loaded.words[i] = reinterpret_cast<const volatile uint32_t*>(own)[i];
    }
    return loaded;
#else
    return *own;
#endif
  }

  /// For `count` sorted keys from a position, which are all that the bucket has.
  WARPMOD_HD static bucket of(const Word* keys, uint32_t position, uint32_t count,
                              uint32_t buckets) noexcept {
    bucket made{};
    if (count == 0) {
      for (uint32_t& word : made.words.values) word = no_position;
      return made;
    }
    const Word* const own = keys + position;
    made.words[0] = position + (count > slots && own[count - 1] != own[slots - 1] ? has_more : 0);
    WARPMOD_UNROLL
    for (int i = 0; i < Slots; ++i) {
      const key_place place =
          key_place::of(own[lesser(static_cast<uint32_t>(i), count - 1)], buckets);
      made.words[1 + i] = place.high;
      if constexpr (low_bits != 0) {
        const uint64_t bits = uint64_t{place.low >> (32 - low_bits)} << i * low_bits % 32;
        made.words[word_for(i)] |= low_half(bits);
        made.words[lesser(word_for(i) + 1, size - 1)] |= high_half(bits);
      }
    }
    return made;
  }

  /// The position of the first slot that has the key, or no_position.
  [[nodiscard]] WARPMOD_HD uint32_t find(key_place place) const noexcept {
    uint32_t found = no_position;
    WARPMOD_UNROLL
    for (int i = Slots - 1; i >= 0; --i) {
      const bool has_key = words[1 + i] == place.high && low_matches(i, place.low);
      found = has_key ? position() + static_cast<uint32_t>(i) : found;
    }
    return words[0] == no_position ? no_position : found;
  }

  /// Whether a key that no slot has could be among those after them.
  [[nodiscard]] WARPMOD_HD bool may_follow(key_place place) const noexcept {
    return words[0] >= has_more && words[0] != no_position && place.high >= words[Slots];
  }

  [[nodiscard]] WARPMOD_HD uint32_t position() const noexcept { return words[0] % has_more; }

 private:
  [[nodiscard]] WARPMOD_HD bool low_matches([[maybe_unused]] int slot,
                                            [[maybe_unused]] uint32_t low) const noexcept {
    if constexpr (low_bits == 0) {
      return true;
    } else {
      const uint64_t both =
          join(words[lesser(word_for(slot) + 1, size - 1)], words[word_for(slot)]);
      return low_half(both >> slot * low_bits % 32) % (1U << low_bits) == low >> (32 - low_bits);
    }
  }

  WARPMOD_HD static constexpr int word_for(int slot) noexcept {
    return 1 + Slots + slot * low_bits / 32;
  }
};

/// Every table can use the first. The second needs many buckets, and has a slot more for 64-bit
/// keys.
template <class Word>
using small_bucket = bucket<Word, is_narrow<Word> ? 3 : 4>;
template <class Word>
using large_bucket = bucket<Word, is_narrow<Word> ? 3 : 5>;

}  // namespace warpmod::detail
