// The base of every type that has a run-time modulus.
#pragma once

#include <warpmod/detail/require.hpp>
#include <warpmod/modular/detail/reduction.hpp>

namespace warpmod::detail {

/// What every type over a run-time modulus shares. `Rule::check(m)` says which m >= 1 it takes.
template <class T, class Rule>
class over_modulus : modulus_state_t<T> {
  static_assert(is_unsigned<T> && is_full_word<T>,
                "warpmod: a modulus is a uint32_t or a uint64_t");

 public:
  using word = word_t<T>;
  using state_type = modulus_state_t<T>;

  /// Modulo 1.
  WARPMOD_HD constexpr over_modulus() noexcept : state_type(make_modulus(word{1})) {}

  /// Stops unless `accepts(m)`.
  template <class M, when<is_integer<M>> = 0>
  WARPMOD_HD constexpr explicit over_modulus(M m) noexcept : state_type(checked(m)) {}

  /// From the state of any type over the same modulus, which `accepts` must take.
  WARPMOD_HD constexpr explicit over_modulus(const state_type& state) noexcept
      : state_type(state) {}

  template <class M>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(M m) noexcept {
    return fits<T>(m) && check(static_cast<word>(m)) == WARPMOD_OK;
  }

  /// Why `m` is refused, if it is.
  [[nodiscard]] WARPMOD_HD static constexpr warpmod_status check(word m) noexcept {
    return m == 0 ? WARPMOD_ZERO_MODULUS : Rule::check(m);
  }

  [[nodiscard]] WARPMOD_HD constexpr word modulus() const noexcept { return state().modulus; }
  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }

 private:
  template <class M>
  WARPMOD_HD static constexpr state_type checked(M m) noexcept {
    require(fits<T>(m), WARPMOD_CAUSE("the modulus is negative or does not fit its type"));
    require(check(static_cast<word>(m)));
    return make_modulus(static_cast<word>(m));
  }
};

struct any_modulus {
  WARPMOD_HD static constexpr warpmod_status check(uint64_t /*m*/) noexcept { return WARPMOD_OK; }
};

template <int Bits>
struct modulus_of_bits {
  WARPMOD_HD static constexpr warpmod_status check(uint64_t m) noexcept {
    return m >> Bits == 0 ? WARPMOD_OK : WARPMOD_MODULUS_TOO_LARGE_FOR_FP64;
  }
};

struct odd_modulus {
  WARPMOD_HD static constexpr warpmod_status check(uint64_t m) noexcept {
    return m % 2 == 1 ? WARPMOD_OK : WARPMOD_EVEN_MODULUS;
  }
};

}  // namespace warpmod::detail
