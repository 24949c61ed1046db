// The few type traits that the library needs, since NVRTC has no <type_traits>.
#pragma once

#include <warpmod/detail/config.hpp>
#include <warpmod/detail/width.hpp>
#include <warpmod/detail/x86_word.hpp>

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

/// As std::declval, for asking whether a call compiles. GCC takes no address of a member template
/// there.
template <class T>
WARPMOD_HD const T& some() noexcept;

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

/// As std::make_unsigned_t for int, long and long long. Any other type stays as it is.
template <class T>
using unsigned_t = choose_t<is_same<T, int>, unsigned,
                            choose_t<is_same<T, long>, unsigned long,
                                     choose_t<is_same<T, long long>, unsigned long long, T>>>;

// 128-bit integers: our structs, and the compiler's own types where it has them. `is_integer`
// leaves them out, since only division takes them.
#if defined(__CUDACC_RTC_INT128__) || (defined(__SIZEOF_INT128__) && !defined(__CUDACC_RTC__))
template <class T>
inline constexpr bool is_signed_128 = is_one_of<T, int128, __int128_t>;
template <class T>
inline constexpr bool is_unsigned_128 = is_one_of<T, uint128, __uint128_t>;
template <class T>
using signed_t = choose_t<is_same<T, __uint128_t>, __int128_t, signed_word_t<T>>;
#else
template <class T>
inline constexpr bool is_signed_128 = is_same<T, int128>;
template <class T>
inline constexpr bool is_unsigned_128 = is_same<T, uint128>;
template <class T>
using signed_t = signed_word_t<T>;
#endif

template <class T>
inline constexpr bool is_128 = is_signed_128<T> || is_unsigned_128<T>;
/// As is_integer and is_signed, up to 128 bits.
template <class T>
inline constexpr bool is_any_integer = is_integer<T> || is_128<T>;
template <class T>
inline constexpr bool has_sign = is_signed<T> || is_signed_128<T>;

/// Whether T is an integer that fills its register.
template <class T>
inline constexpr bool is_full_word = is_integer<T> && !is_subword<T>;

template <class A, class B, bool Has128 = is_128<A> || is_128<B>>
struct common {
  using type = choose_t<is_same<A, B>, A, decltype(A{} + B{})>;
};
/// The wider type, then the unsigned one, and then the first.
template <class A, class B>
struct common<A, B, true> {
  using type = choose_t<!is_128<A> || (has_sign<A> && is_unsigned_128<B>), B, A>;
};

/// As std::common_type_t, for integers.
template <class A, class B>
using common_t = typename common<A, B>::type;

template <class T>
inline constexpr uint64_t max_of = ~uint64_t{0} >> (64 - bits_of<T> + int{is_signed<T>});

template <class T>
WARPMOD_HD constexpr bool is_negative([[maybe_unused]] T x) noexcept {
  if constexpr (is_same<T, int128>) {
    return x.high < 0;
  } else if constexpr (has_sign<T>) {
    return x < 0;
  } else {
    return false;
  }
}

/// As static_cast between integers, for our 128-bit structs too: it extends the sign, or wraps.
template <class To, class From>
WARPMOD_HD constexpr To resize(From x) noexcept {
  if constexpr (is_one_of<From, uint128, int128>) {
    const auto high = static_cast<uint64_t>(x.high);
    if constexpr (is_one_of<To, uint128, int128>) {
      return {x.low, static_cast<decltype(To::high)>(high)};
    } else if constexpr (is_128<To>) {
      // A product, since a negative number may not be shifted. It is in range for either sign.
      return static_cast<To>(static_cast<int64_t>(high)) * (To{1} << 64) + x.low;
    } else {
      return static_cast<To>(x.low);
    }
  } else if constexpr (!is_one_of<To, uint128, int128>) {
    return static_cast<To>(x);
  } else if constexpr (is_128<From>) {
    return {static_cast<uint64_t>(x), static_cast<decltype(To::high)>(x >> 64)};
  } else {
    return {static_cast<uint64_t>(x), static_cast<decltype(To::high)>(is_negative(x) ? -1 : 0)};
  }
}

/// -x if `negative`, and otherwise x.
template <class Word>
WARPMOD_HD constexpr Word with_sign(bool negative, Word x) noexcept {
#ifdef WARPMOD_X86_WORDS
  if constexpr (is_same<Word, uint128>) {
    if (WARPMOD_AT_RUN_TIME) return x86::with_sign(negative, x);
  }
#endif
  return negative ? Word{} - x : x;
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
  if constexpr (is_subword<T>) {
    if (WARPMOD_AT_RUN_TIME) return hide(static_cast<uint32_t>(word));
  }
#endif
  return word;
}

/// `x` in its register, sign-extended.
template <class T>
WARPMOD_HD constexpr word_t<T> to_word(T x) noexcept {
  return kept_wide<T>(resize<word_t<T>>(x));
}

/// |x|, which for the minimum of a signed type only an unsigned one can hold.
template <class T>
WARPMOD_HD constexpr word_t<T> magnitude(T x) noexcept {
  const word_t<T> word = to_word(x);
  return with_sign(has_sign<T> && is_negative(resize<signed_word_t<T>>(word)), word);
}

/// Whether two integers have the same value, whatever their types.
template <class A, class B>
WARPMOD_HD constexpr bool equal(A a, B b) noexcept {
  using word = word_t<choose_t<(bits_of<A> < bits_of<B>), B, A>>;
  return is_negative(a) == is_negative(b) &&
         resize<word>(magnitude(a)) == resize<word>(magnitude(b));
}

/// Whether the value of `x` is a value of T.
template <class T, class From>
WARPMOD_HD constexpr bool fits(From x) noexcept {
  static_assert(is_any_integer<From>, "warpmod: expected an integer");
  return equal(resize<T>(x), x);
}

}  // namespace warpmod::detail
