// The few type traits that the library needs, since NVRTC has no <type_traits>.
#pragma once

#include <warpmod/detail/config.hpp>
#include <warpmod/detail/width.hpp>

namespace warpmod::detail {

template <bool Condition, class Then, class Else>
struct choose {
  using type = Then;
};
template <class Then, class Else>
struct choose<false, Then, Else> {
  using type = Else;
};
template <bool Condition, class Then, class Else>
using choose_t = typename choose<Condition, Then, Else>::type;

template <bool Condition>
struct enable {};
template <>
struct enable<true> {
  using type = int;
};
/// A template parameter `when<condition> = 0` keeps an overload only where the condition holds.
template <bool Condition>
using when = typename enable<Condition>::type;

template <class A, class B>
inline constexpr bool is_same = false;
template <class A>
inline constexpr bool is_same<A, A> = true;

template <class T, class... Options>
inline constexpr bool is_one_of = (is_same<T, Options> || ...);

template <class T>
inline constexpr bool is_signed = is_one_of<T, signed char, short, int, long, long long>;
template <class T>
inline constexpr bool is_unsigned =
    is_one_of<T, unsigned char, unsigned short, unsigned, unsigned long, unsigned long long>;
template <class T>
inline constexpr bool is_integer = is_signed<T> || is_unsigned<T>;
/// nvcc warns where a device function names `long double` itself.
template <class T>
inline constexpr bool is_floating = is_one_of<T, float, double, long double>;

/// Whether T is an integer that fills its register.
template <class T>
inline constexpr bool is_full_word = is_integer<T> && !is_subword<T>;

/// As std::common_type_t, for integers.
template <class A, class B>
using common_t = choose_t<is_same<A, B>, A, decltype(A{} + B{})>;

template <class T>
inline constexpr uint64_t max_of = ~uint64_t{0} >> (64 - bits_of<T> + int{is_signed<T>});

template <class T>
WARPMOD_HD constexpr bool is_negative([[maybe_unused]] T x) noexcept {
  if constexpr (is_signed<T>) {
    return x < 0;
  } else {
    return false;
  }
}

#ifdef __CUDA_ARCH__
WARPMOD_DEVICE uint32_t hide(uint32_t word) noexcept {
  asm("" : "+r"(word));
  return word;
}
#endif

/// `word`, on its way from or to a T. For an 8 or 16-bit T, device compilers may not see through
/// it, or they would move our arithmetic to 16-bit instructions. ptxas 13.0 gets those wrong: it
/// compares `neg.s16` of 0x8000 as +32768.
template <class T, class Word>
WARPMOD_HD constexpr Word kept_wide(Word word) noexcept {
#ifdef __CUDA_ARCH__
  if (is_subword<T> && at_run_time()) return hide(static_cast<uint32_t>(word));
#endif
  return word;
}

/// `x` in its register, sign-extended.
template <class T>
WARPMOD_HD constexpr word_t<T> to_word(T x) noexcept {
  return kept_wide<T>(static_cast<word_t<T>>(x));
}

/// |x|, which for the minimum of a signed type only an unsigned one can hold.
template <class T>
WARPMOD_HD constexpr word_t<T> magnitude(T x) noexcept {
  const word_t<T> word = to_word(x);
  return is_signed<T> && static_cast<signed_word_t<T>>(word) < 0 ? 0 - word : word;
}

/// Whether two integers have the same value, whatever their types.
template <class A, class B>
WARPMOD_HD constexpr bool equal(A a, B b) noexcept {
  return is_negative(a) == is_negative(b) && magnitude(a) == magnitude(b);
}

/// Whether the value of `x` is a value of T.
template <class T, class From>
WARPMOD_HD constexpr bool fits(From x) noexcept {
  static_assert(is_integer<From>, "warpmod: expected an integer");
  return equal(static_cast<T>(x), x);
}

}  // namespace warpmod::detail
