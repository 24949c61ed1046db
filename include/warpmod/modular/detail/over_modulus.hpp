// A modulus with its constants: one that comes at run time, or one that is known at compile time.
#pragma once

#include <warpmod/modular/detail/modulus_mistakes.hpp>
#include <warpmod/modular/detail/reduction.hpp>

namespace warpmod::detail {

/// @cond

/// Why a type over T does not take the modulus `m`. `Rule::check` says which m >= 1 it takes.
template <class T, class Rule, class M>
WARPMOD_HD constexpr warpmod_status modulus_status(M m) noexcept {
  if (!fits<T>(m)) return WARPMOD_VALUE_TOO_WIDE;
  return m == 0 ? WARPMOD_ZERO_MODULUS : Rule::check(static_cast<uint64_t>(m));
}

/// The one argument of a ring's constructor, in each form that it may take. It spares each ring
/// three constructors, which NVRTC 12.0 and 12.1 cannot inherit.
template <class T, class Rule>
struct modulus_argument {
  using state_type = modulus_state_t<T>;

  template <class M, when<is_integer<M>> = 0>
  WARPMOD_HD constexpr modulus_argument(M m) noexcept : state(make_modulus(checked(m))) {}

  WARPMOD_HD constexpr modulus_argument(const state_type& other) noexcept : state(other) {
    checked(other.modulus);
  }

  WARPMOD_HD constexpr modulus_argument(trusted_state<state_type> other) noexcept
      : state(other.state) {}

  state_type state;

 private:
  template <class M>
  WARPMOD_HD static constexpr word_t<T> checked(M m) noexcept {
    const warpmod_status status = modulus_status<T, Rule>(m);
    name_the_mistake(status);
    require(fits<T>(m), WARPMOD_CAUSE("the modulus is negative or does not fit its type"));
    require(status);
    return static_cast<word_t<T>>(m);
  }
};

/// @endcond

/// What every type over a run-time modulus shares.
template <class T, class Rule>
class over_modulus : modulus_state_t<T> {
  static_assert(is_unsigned<T> && is_full_word<T>,
                "warpmod: a modulus is a uint32_t or a uint64_t");

 public:
  /// uint32_t or uint64_t.
  using word = word_t<T>;
  /// The plain struct that C and Rust share.
  using state_type = modulus_state_t<T>;

  /// Modulo 1.
  WARPMOD_HD constexpr over_modulus() noexcept
      : over_modulus(constant_of<modulus_argument<T, Rule>, 1>()) {}

  /// From a modulus, or from the state of any ring of this width. Stops unless `accepts(m)`.
  WARPMOD_HD constexpr explicit over_modulus(const modulus_argument<T, Rule>& m) noexcept
      : state_type(m.state) {}

  /// Why the constructor would refuse `m`, or WARPMOD_OK. `reason` puts that in words.
  template <class M>
  [[nodiscard]] WARPMOD_HD static constexpr warpmod_status check(M m) noexcept {
    return modulus_status<T, Rule>(m);
  }

  /// Whether `m` is at least 1, fits the word, and is a modulus that this type takes.
  template <class M>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(M m) noexcept {
    return check(m) == WARPMOD_OK;
  }

  /// The same, for the modulus that `state` was made for.
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const state_type& state) noexcept {
    return accepts(state.modulus);
  }

  /// The modulus, m.
  [[nodiscard]] WARPMOD_HD constexpr word modulus() const noexcept { return state().modulus; }
  /// The modulus and its constants, for the C ABI or for another ring of this width.
  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }
};

/// @cond

/// A modulus that is known at compile time.
template <uint64_t M>
struct constant_modulus {
  using word = choose_t<(M >> 32 == 0), uint32_t, uint64_t>;

  WARPMOD_HD static constexpr word modulus() noexcept { return word{M}; }
  WARPMOD_HD static constexpr modulus_state_t<word> state() noexcept {
    constexpr modulus_state_t<word> made = make_modulus(word{M});
    return made;
  }
};

/// The value of a constant modulus, and 0 for any other.
template <class Modulus>
inline constexpr uint64_t known_modulus = 0;
template <uint64_t M>
inline constexpr uint64_t known_modulus<constant_modulus<M>> = M;

/// A bound on a modulus, from its type alone.
template <class Modulus>
inline constexpr uint64_t largest_modulus =
    known_modulus<Modulus> != 0 ? known_modulus<Modulus> : ~uint64_t{0};
template <class T, class Rule>
inline constexpr uint64_t largest_modulus<over_modulus<T, Rule>> = Rule::largest;

// The rules.

template <uint64_t Largest, warpmod_status Otherwise>
struct modulus_up_to {
  static constexpr uint64_t largest = Largest;
  WARPMOD_HD static constexpr warpmod_status check(uint64_t m) noexcept {
    return m <= Largest ? WARPMOD_OK : Otherwise;
  }
};

template <int Bits, warpmod_status Otherwise>
using modulus_of_bits = modulus_up_to<(uint64_t{1} << Bits) - 1, Otherwise>;

template <int Bits>
using butterfly_modulus = modulus_of_bits<Bits, WARPMOD_MODULUS_TOO_LARGE_FOR_BUTTERFLIES>;

struct any_modulus {
  static constexpr uint64_t largest = ~uint64_t{0};
  WARPMOD_HD static constexpr warpmod_status check(uint64_t /*m*/) noexcept { return WARPMOD_OK; }
};

struct odd_modulus : any_modulus {
  WARPMOD_HD static constexpr warpmod_status check(uint64_t m) noexcept {
    return m % 2 == 1 ? WARPMOD_OK : WARPMOD_EVEN_MODULUS;
  }
};

/// @endcond

}  // namespace warpmod::detail
