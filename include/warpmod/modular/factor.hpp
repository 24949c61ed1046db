#pragma once

#include <warpmod/modular/detail/rho.hpp>
#include <warpmod/modular/is_prime.hpp>

namespace warpmod {

/// One factor, prime^exponent, of a factorization.
struct prime_power {
  uint64_t prime;  ///< Each appears once in a factorization.
  int exponent;    ///< How often the prime divides the number: at least 1.
};

/// The prime powers of a number, in ascending order of prime.
class factorization {
 public:
  /// The most that size() can be, since the product of the first 16 primes is above 2^64.
  static constexpr int most_primes = 15;

  /// Of |n|. It is empty for 0 and 1.
  template <class N>
  WARPMOD_HD constexpr explicit factorization(N n) noexcept {
    static_assert(detail::is_integer<N>, "warpmod: factor takes an 8 to 64-bit integer");
    take_out_all(detail::magnitude(n));
  }

  /// @name As in a container
  /// @{

  /// There is one prime_power for each distinct prime.
  [[nodiscard]] WARPMOD_HD constexpr int size() const noexcept { return size_; }
  [[nodiscard]] WARPMOD_HD constexpr const prime_power* begin() const noexcept { return powers_; }
  [[nodiscard]] WARPMOD_HD constexpr const prime_power* end() const noexcept {
    return powers_ + size_;
  }
  template <class Index>
  [[nodiscard]] WARPMOD_HD constexpr prime_power operator[](Index i) const noexcept {
    return powers_[i];
  }
  /// @}

 private:
  WARPMOD_HD_CALLED constexpr void take_out_all(uint64_t rest) noexcept {
    // No composite divides what its own primes have left.
    for (uint64_t trial = 2; trial < 128 && rest > 1; trial += 1 + trial % 2) {
      rest = take_out(trial, rest);
    }
    while (rest > 1) {
      uint64_t divisor = rest;
      while (!is_prime(divisor)) divisor = detail::proper_divisor(divisor);
      rest = take_out(divisor, rest);
    }
  }

  /// Records how often `prime` divides `rest`, if at all, and returns what is left.
  WARPMOD_HD constexpr uint64_t take_out(uint64_t prime, uint64_t rest) noexcept {
    int exponent = 0;
    for (; rest % prime == 0; rest /= prime) ++exponent;
    if (exponent == 0) return rest;
    int place = size_++;
    for (; place > 0 && powers_[place - 1].prime > prime; --place) {
      powers_[place] = powers_[place - 1];
    }
    powers_[place] = {prime, exponent};
    return rest;
  }

  prime_power powers_[most_primes]{};
  int size_ = 0;
};

/// The prime powers of |n|, for any integer of up to 64 bits. There are none for 0 and 1.
///
///     for (const auto [prime, exponent] : factor(360)) ...  // {2, 3}, {3, 2}, {5, 1}
template <class N>
[[nodiscard]] WARPMOD_HD constexpr factorization factor(N n) noexcept {
  return factorization(n);
}

}  // namespace warpmod
