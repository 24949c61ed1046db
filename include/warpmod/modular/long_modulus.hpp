// The remainder and the quotient of a long number by a word.
#pragma once

#include <warpmod/detail/convert.hpp>
#include <warpmod/detail/overlap.hpp>
#include <warpmod/modular/detail/long_setup.hpp>
#include <warpmod/modular/detail/over_modulus.hpp>
#include <warpmod/modular/strided.hpp>

namespace warpmod {

/// Divides numbers of any length by any modulus q >= 1 of 32 or 64 bits.
///
/// A number is an array of limbs, which are its digits of 32 or 64 bits. Each block of 512 bits is
/// a dot product with powers of 2^32, and is reduced once.
template <class T>
class long_modulus : detail::long_state_t<T> {
  using checked_modulus = detail::over_modulus<T, detail::any_modulus>;

 public:
  /// uint32_t or uint64_t.
  using word = detail::word_t<T>;
  /// The plain struct that C and Rust share.
  using state_type = detail::long_state_t<T>;

  /// Modulo 1.
  WARPMOD_HD constexpr long_modulus() noexcept
      : long_modulus(detail::constant_of<long_modulus, 1>()) {}

  /// Stops unless `accepts(q)`.
  template <class Q, detail::when<detail::is_integer<Q>> = 0>
  WARPMOD_HD constexpr explicit long_modulus(Q q) noexcept
      : state_type(detail::make_long_modulus(checked_modulus(q).state())) {}

  /// From the C ABI's state. Stops unless `accepts(state)`.
  WARPMOD_HD constexpr explicit long_modulus(const state_type& state) noexcept : state_type(state) {
    detail::require(checked_modulus::check(state.base.modulus));
  }
  WARPMOD_HD constexpr explicit long_modulus(detail::trusted_state<state_type> other) noexcept
      : state_type(other.state) {}

  /// Whether q is at least 1 and fits T.
  template <class Q>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(Q q) noexcept {
    return checked_modulus::accepts(q);
  }

  /// The same, for the modulus that `state` was made for.
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const state_type& state) noexcept {
    return checked_modulus::accepts(state.base);
  }

  /// The modulus and its powers of 2^32, as the C ABI takes them.
  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }
  /// The modulus, q.
  [[nodiscard]] WARPMOD_HD constexpr word modulus() const noexcept { return state().base.modulus; }

  /// The remainder of a number whose limbs come least significant first. `limbs` is a pointer, or
  /// anything with [], such as `strided{pointer, step}`.
  template <class Limbs, class Count, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word remainder(const Limbs& limbs, Count count,
                                                    Method method = {}) const noexcept {
    return append(word{0}, limbs, count, method);
  }

  /// For a number that comes in pieces: the remainder after `limbs` are put below a number whose
  /// remainder is that of `upper`, any integer. Start from 0, and give the most significant piece
  /// first.
  template <class Upper, class Limbs, class Count, class Method = automatic_t>
  [[nodiscard]] WARPMOD_HD constexpr word append(Upper upper, const Limbs& limbs, Count count,
                                                 Method method = {}) const noexcept {
    return append_limbs(detail::congruent_word(upper, state().base, method), limbs,
                        detail::checked_count(count), decltype(+limbs[0]){}, method);
  }

  /// Writes the `count` limbs of the quotient, which have the type of the number's own, and returns
  /// the remainder. `quotient` may be `limbs` itself, and any other overlap with a pointer
  /// stops the program. Each limb waits for the one above it, so
  /// `remainder` is faster where it is enough.
  template <class Limbs, class Count, class Limb, class Method = automatic_t>
  WARPMOD_HD constexpr word divide(const Limbs& limbs, Count count, Limb* quotient,
                                   Method method = {}) const noexcept {
    static_assert(detail::is_unsigned<Limb> && detail::is_full_word<Limb> &&
                      detail::is_same<Limb, decltype(+limbs[0])>,
                  "warpmod: a limb is a uint32_t or a uint64_t, and a quotient's are the same");
    const uint64_t length = detail::checked_count(count);
    if constexpr (detail::is_contiguous<Limbs>)
      detail::require_same_or_apart<Limb>(limbs, quotient, length);
    word rest = 0;
    for (uint64_t i = length; i-- != 0;) {
      quotient[i] = divide_limb(rest, detail::word_t<Limb>{limbs[i]}, method);
    }
    return rest;
  }

 private:
  /// One step of long division: puts `limb` below `rest`, which becomes the new remainder.
  template <class Limb, class Method>
  WARPMOD_HD constexpr Limb divide_limb(word& rest, Limb limb, Method method) const noexcept {
    using namespace detail;
    if constexpr (is_narrow<word> && is_wide<Limb>) {
      const uint32_t high = divide_limb(rest, high_half(limb), method);
      return join(high, divide_limb(rest, low_half(limb), method));
    } else {
      div_result<uint64_t> parts{};
      if constexpr (is_narrow<word>) {
        parts = divide_unsigned(join(rest, limb), state().base.divisor, method);
      } else {
        parts =
            divide_two_words(uint128{rest, 0} << bits_of<Limb> | uint128{limb, 0}, state().base);
      }
      rest = static_cast<word>(parts.second);
      return static_cast<Limb>(parts.first);
    }
  }

  template <class Limbs, class Limb, class Method>
  [[nodiscard]] WARPMOD_HD constexpr word append_limbs(word upper, const Limbs& limbs,
                                                       uint64_t count, Limb /*type*/,
                                                       Method method) const noexcept {
    static_assert(detail::is_unsigned<Limb>, "warpmod: a limb is a uint32_t or a uint64_t");
    constexpr int step = detail::bits_of<Limb> / 32;  // The 32-bit places in a limb.
    constexpr int block = WARPMOD_LONG_BLOCK / step;  // The limbs in a block.
    constexpr bool pairs_up = detail::is_narrow<Limb> && detail::is_wide<word>;

    // Puts `size` limbs from `first` below `upper`, whose place modulo q is then `weight`. A short
    // block is padded with zeros to a multiple of four limbs.
    const auto absorb = [&](uint64_t first, int size, word weight) {
      Limb loaded[block]{};  // All loads go out before the first is used.
      WARPMOD_UNROLL
      for (int i = 0; i < block; ++i) {
        if (i % 4 == 0 && i >= size) break;
        if (i < size) loaded[i] = limbs[first + static_cast<uint64_t>(i)];
      }
      detail::product_sum<word> sum{detail::mul_wide(upper, weight)};
      WARPMOD_UNROLL
      for (int i = 0; i < block; i += pairs_up ? 2 : 1) {
        if (i % 4 == 0 && i >= size) break;
        if constexpr (pairs_up) {
          sum.add(detail::join(loaded[i + 1], loaded[i]), state().powers[i]);
        } else {
          sum.add(detail::congruent_word(loaded[i], state().base, method),
                  state().powers[i * step]);
        }
      }
      upper = detail::reduce(sum, state().base, method);
    };

    // The top limbs that fill no block go first. With no limbs at all, this only reduces `upper`.
    const int head = static_cast<int>(count % block);
    count -= count % block;
    if (head != 0 || count == 0) absorb(count, head, upper == 0 ? 0 : power(head * step));
    for (; count != 0; count -= block)
      absorb(count - block, block, state().powers[WARPMOD_LONG_BLOCK]);
    return upper;
  }

  /// powers[i], without the run-time index that would move a state out of registers.
  [[nodiscard]] WARPMOD_HD constexpr word power(int i) const noexcept {
    word found = 0;
    WARPMOD_UNROLL
    for (int k = 0; k < WARPMOD_LONG_BLOCK; ++k) found = k == i ? state().powers[k] : found;
    return found;
  }
};

}  // namespace warpmod
