#pragma once

#include <warpmod/random/detail/box_muller.hpp>
#include <warpmod/random/mrg32k3a.hpp>

namespace warpmod {

/// Normal draws with mean 0 and variance 1, as `float` or `double`, from an `mrg32k3a`.
///
/// Two of the generator's integers make a pair of draws. A single draw returns the first and keeps
/// the second, the spare, in this object. So to resume a stream, save this object's two words
/// beside the generator's six. Code that only calls `pair` has nothing more to save.
///
/// On a GPU the draws are bit for bit those of cuRAND built with the same flags. Their last bits
/// follow those flags, and on the host its math library.
template <class T>
class normal_draws : warpmod_normal_draws {
  static_assert(detail::is_one_of<T, float, double>, "warpmod: normal draws are float or double");

 public:
  /// The plain struct behind this object.
  using state_type = warpmod_normal_draws;
  /// What a call gives.
  using result_type = T;

  /// With no spare.
  WARPMOD_HD constexpr normal_draws() noexcept : state_type{} {}

  // For the library's own use.
  WARPMOD_HD constexpr explicit normal_draws(detail::trusted_state<state_type> other) noexcept
      : state_type(other.state) {}

  /// From what `to_words` gave, here or on any other machine. Stops unless `accepts(two)`.
  [[nodiscard]] WARPMOD_HD static normal_draws from_words(array<uint32_t, 2> two) noexcept {
    detail::require(check(two));
    normal_draws resumed;
    if (two[0] != 0) resumed.start_pair(two);
    return resumed;
  }

  /// Whether the words are both 0, or both from 1 to 4294967087.
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(array<uint32_t, 2> two) noexcept {
    return (two[0] == 0) == (two[1] == 0) && detail::greater(two[0], two[1]) <= mrg_m1::modulus();
  }

  /// Why the words are refused, if they are.
  [[nodiscard]] WARPMOD_HD static constexpr warpmod_status check(array<uint32_t, 2> two) noexcept {
    return accepts(two) ? WARPMOD_OK : WARPMOD_BAD_SPARE;
  }

  /// The two integers that the spare came from, or zeros if there is none.
  [[nodiscard]] WARPMOD_HD constexpr array<uint32_t, 2> to_words() const noexcept {
    return {words[0], words[1]};
  }

  /// This object as a plain struct.
  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }

  /// Whether the next single draw will leave the generator as it is.
  [[nodiscard]] WARPMOD_HD constexpr bool has_spare() const noexcept { return is_held != 0; }

  /// Drops the spare.
  WARPMOD_HD constexpr void reset() noexcept { *this = normal_draws(); }

  /// As curand_normal2() or curand_normal2_double(). As there, a spare stays for the next single
  /// draw.
  template <class Method = automatic_t>
  WARPMOD_HD static array<T, 2> pair(mrg32k3a& generator, Method method = {}) noexcept {
    return detail::normal_pair<T>(two_integers(generator, method));
  }

  /// As curand_normal() or curand_normal_double().
  template <class Method = automatic_t>
  WARPMOD_HD T operator()(mrg32k3a& generator, Method method = {}) noexcept {
    if (!has_spare()) return start_pair(two_integers(generator, method));
    const auto spare = detail::bit_copy<T>(static_cast<bits_type>(bits));
    reset();
    return spare;
  }

  /// Writes `count` single draws, on this thread. `device_fill` does the same with a whole GPU.
  template <class Count, class Method = automatic_t>
  WARPMOD_HD void fill(mrg32k3a& generator, T* output, Count count, Method method = {}) noexcept {
    const T* const end = output + detail::checked_count(count);
    if (output != end && has_spare()) *output++ = (*this)(generator, method);
    while (end - output >= 2) {
      for (const T value : pair(generator, method)) *output++ = value;
    }
    if (output != end) *output = (*this)(generator, method);
  }

  /// Moves this object and the generator past `count` single draws.
  template <class Count>
  WARPMOD_HD void skip(mrg32k3a& generator, Count count) noexcept {
    uint64_t left = detail::checked_count(count);
    if (left == 0) return;
    if (has_spare()) --left;
    reset();
    generator.skip(left - left % 2);
    if (left % 2 != 0) (*this)(generator);
  }

 private:
  using bits_type = detail::choose_t<detail::is_same<T, float>, uint32_t, uint64_t>;

  template <class Method>
  WARPMOD_HD static array<uint32_t, 2> two_integers(mrg32k3a& generator, Method method) noexcept {
    const uint32_t first = generator.next(method);
    return {first, generator.next(method)};
  }

  /// Returns the pair's first value, and keeps its second.
  WARPMOD_HD T start_pair(array<uint32_t, 2> integers) noexcept {
    const array<T, 2> values = detail::normal_pair<T>(integers);
    words[0] = integers[0];
    words[1] = integers[1];
    bits = detail::bit_copy<bits_type>(values[1]);
    is_held = 1;
    return values[0];
  }
};

}  // namespace warpmod
