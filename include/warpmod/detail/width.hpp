// The types that go with each width of word.
#pragma once

#include <warpmod/state.h>
#include <warpmod/uint128.hpp>

namespace warpmod::detail {

template <class T>
inline constexpr int bits_of = 8 * sizeof(T);

template <int Bits>
struct width;

template <>
struct width<32> {
  using word = uint32_t;
  using signed_word = int32_t;
  using double_word = uint64_t;
  using divisor = warpmod_divisor32;
  using axis = warpmod_axis32;
  using modulus = warpmod_modulus32;
  using multiplier = warpmod_multiplier32;
  using long_modulus = warpmod_long_modulus32;
};

template <>
struct width<64> {
  using word = uint64_t;
  using signed_word = int64_t;
  using double_word = uint128;
  using divisor = warpmod_divisor64;
  using axis = warpmod_axis64;
  using modulus = warpmod_modulus64;
  using multiplier = warpmod_multiplier64;
  using long_modulus = warpmod_long_modulus64;
};

/// Only division has this width.
template <>
struct width<128> {
  using word = uint128;
  using signed_word = int128;
  using divisor = warpmod_divisor128;
};

/// No register is narrower than 32 bits.
template <class T>
inline constexpr bool is_subword = bits_of<T> < 32;

/// The row of the register that holds a T.
template <class T>
using width_of = width<is_subword<T> ? 32 : bits_of<T>>;

template <class T>
using word_t = typename width_of<T>::word;
template <class T>
using signed_word_t = typename width_of<T>::signed_word;
template <class T>
using double_word_t = typename width_of<T>::double_word;
template <class T>
using divisor_state_t = typename width_of<T>::divisor;
template <class T>
using axis_state_t = typename width_of<T>::axis;
template <class T>
using modulus_state_t = typename width_of<T>::modulus;
template <class T>
using multiplier_state_t = typename width_of<T>::multiplier;
template <class T>
using long_state_t = typename width_of<T>::long_modulus;

template <class Word>
struct two_widths;
template <>
struct two_widths<uint32_t> {
  static constexpr bool is_narrow = true;
};
template <>
struct two_widths<uint64_t> {
  static constexpr bool is_narrow = false;
};

/// For code with one path for 32-bit words and one for 64. Asking about any other width does not
/// compile, so a new one cannot take either path by accident.
template <class T>
inline constexpr bool is_narrow = two_widths<word_t<T>>::is_narrow;
template <class T>
inline constexpr bool is_wide = !is_narrow<T>;

}  // namespace warpmod::detail
