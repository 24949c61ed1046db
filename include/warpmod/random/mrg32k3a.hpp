#pragma once

#include <warpmod/random/detail/callable_constant.hpp>
#include <warpmod/random/detail/mrg_component.hpp>
#include <warpmod/random/detail/mrg_output.hpp>
#include <warpmod/random/detail/mrg_words.hpp>

namespace warpmod {

/// L'Ecuyer's MRG32k3a generator, in 24 bytes. It matches cuRAND's device API bit for bit, except
/// where cuRAND zeroes a component: for seven seeds, and for subsequences from 2^51.
///
/// It is a uniform random bit generator, so `std::shuffle` and the distributions of the standard
/// library, libcu++ and Thrust take it. For cuRAND's normal draws, see `normal_draws`.
class mrg32k3a : warpmod_mrg32k3a {
 public:
  /// The plain struct that C and Rust share.
  using state_type = warpmod_mrg32k3a;
  /// What a call gives.
  using result_type = uint32_t;

  /// The least value of a call: `min()` as the standard writes it, or `min` as Thrust does.
  static constexpr detail::callable_constant<1> min{};
  /// The greatest value of a call, in the same two ways.
  static constexpr detail::callable_constant<mrg_m1::modulus()> max{};

  /// Seed 0, which is 12345 six times.
  WARPMOD_HD constexpr mrg32k3a() noexcept
      : state_type{{{12345, 12345, 12345}, {12345, 12345, 12345}}} {}

  /// As curand_init(seed, subsequence, offset, &state). As there, a negative seed is the same as
  /// that seed plus 2^64. A negative subsequence or offset stops the program.
  template <class Seed, class Subsequence = uint64_t, class Offset = uint64_t,
            class = decltype(+Seed{})>
  WARPMOD_HD explicit mrg32k3a(Seed seed, Subsequence subsequence = 0, Offset offset = 0) noexcept
      : mrg32k3a() {
    const auto bits = detail::wrapping_cast<uint64_t>(seed);
    if (bits != 0) {
      const uint32_t low = detail::low_half(bits) ^ 0x55555555U;
      const uint32_t high = detail::high_half(bits) ^ 0xaaaaaaaaU;
      set(seeded<mrg_m1>(low, high), seeded<mrg_m2>(high, low));
    }
    skip_subsequences(subsequence);
    skip(offset);
  }

  /// From the C ABI's state. Stops unless `accepts(state)`.
  WARPMOD_HD constexpr explicit mrg32k3a(const state_type& state) noexcept : state_type(state) {
    detail::require(check(to_words()));
  }
  WARPMOD_HD constexpr explicit mrg32k3a(detail::trusted_state<state_type> other) noexcept
      : state_type(other.state) {}

  /// From six integers, in braces or an `array`: each component's last three values, oldest first.
  /// Stops unless `accepts(six)`.
  [[nodiscard]] WARPMOD_HD static constexpr mrg32k3a from_words(
      const detail::mrg_words& six) noexcept {
    return mrg32k3a(six.state());
  }

  /// Whether each component's words are below its modulus, and not all 0.
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const detail::mrg_words& six) noexcept {
    return check(six) == WARPMOD_OK;
  }

  /// The same, for the C ABI's state.
  template <class State, detail::when<detail::is_same<State, state_type>> = 0>
  [[nodiscard]] WARPMOD_HD static constexpr bool accepts(const State& state) noexcept {
    return accepts(mrg32k3a(detail::trusted(state)).to_words());
  }

  /// Why the words are refused, if they are.
  [[nodiscard]] WARPMOD_HD static constexpr warpmod_status check(
      const detail::mrg_words& six) noexcept {
    return six.check();
  }

  /// What from_words takes to resume from here.
  [[nodiscard]] WARPMOD_HD constexpr array<uint32_t, 6> to_words() const noexcept {
    return {words[0][0], words[0][1], words[0][2], words[1][0], words[1][1], words[1][2]};
  }

  /// The six words, as the C ABI takes them.
  [[nodiscard]] WARPMOD_HD constexpr const state_type& state() const noexcept { return *this; }

  /// L'Ecuyer's integer, in [1, 4294967087].
  template <class Method = automatic_t>
  WARPMOD_HD constexpr uint32_t next(Method method = {}) noexcept {
    const uint32_t x = detail::mrg_first::after({words[0][0], words[0][1], words[0][2]}, method);
    const uint32_t y = detail::mrg_second::after({words[1][0], words[1][1], words[1][2]}, method);
    set({words[0][1], words[0][2], x}, {words[1][1], words[1][2], y});
    return detail::add_if(x <= y, x - y, mrg_m1::modulus());
  }

  /// As curand(): next() times 1.000000048662, rounded to a double, truncated and saturated.
  template <class Method = automatic_t>
  WARPMOD_HD constexpr uint32_t next_u32(Method method = {}) noexcept {
    return detail::mrg_stretch(next(method), method);
  }

  /// As curand_uniform_double(): in (0, 1].
  template <class Method = automatic_t>
  WARPMOD_HD constexpr double next_double(Method method = {}) noexcept {
    return detail::mrg_double(next(method));
  }

  /// As curand_uniform(): in (0, 1].
  template <class Method = automatic_t>
  WARPMOD_HD constexpr float next_float(Method method = {}) noexcept {
    return detail::mrg_float(next(method));
  }

  /// In (0, 1), for a logarithm or an inverse CDF: next() times the double nearest 1 / 4294967088,
  /// as in L'Ecuyer's own code. It lies from 2.3e-10 to 1 - 2.3e-10.
  template <class Method = automatic_t>
  WARPMOD_HD constexpr double next_open_double(Method method = {}) noexcept {
    return detail::mrg_open_double(next(method));
  }

  /// In (0, 1): next_open_double() rounded toward 0. It lies from 2.3e-10 to 1 - 2^-24.
  template <class Method = automatic_t>
  WARPMOD_HD constexpr float next_open_float(Method method = {}) noexcept {
    return detail::mrg_open_float(next(method));
  }

  /// next(), for the standard library. Unlike next_u32(), it takes each value in its range.
  WARPMOD_HD constexpr result_type operator()() noexcept { return next(); }

  /// Whether the two will make the same draws.
  [[nodiscard]] WARPMOD_HD friend constexpr bool operator==(const mrg32k3a& a,
                                                            const mrg32k3a& b) noexcept {
    for (int i = 0; i < 6; ++i) {
      if (a.to_words()[i] != b.to_words()[i]) return false;
    }
    return true;
  }

  /// Whether the two are at different places in the stream.
  [[nodiscard]] WARPMOD_HD friend constexpr bool operator!=(const mrg32k3a& a,
                                                            const mrg32k3a& b) noexcept {
    return !(a == b);
  }

  /// Skips `count` draws. In every kind of skip, a negative count stops the program.
  template <class Count>
  WARPMOD_HD void skip(Count count) noexcept {
    jump<0>(detail::checked_count(count));
  }

  /// The standard library's name for `skip`.
  template <class Count>
  WARPMOD_HD void discard(Count count) noexcept {
    skip(count);
  }

  /// Skips `count` * 2^76 draws.
  template <class Count>
  WARPMOD_HD void skip_subsequences(Count count) noexcept {
    jump<76>(detail::checked_count(count));
  }

  /// Skips `count` * 2^127 draws.
  template <class Count>
  WARPMOD_HD void skip_sequences(Count count) noexcept {
    jump<127>(detail::checked_count(count));
  }

 private:
  [[nodiscard]] WARPMOD_HD constexpr detail::triple component(int i) const noexcept {
    return {words[i][0], words[i][1], words[i][2]};
  }

  WARPMOD_HD constexpr void set(const detail::triple& first,
                                const detail::triple& second) noexcept {
    for (int i = 0; i < 3; ++i) {
      words[0][i] = first[i];
      words[1][i] = second[i];
    }
  }

  /// cuRAND's words, or where those are all 0, words that no other seed gives.
  template <class Fold>
  WARPMOD_HD static constexpr detail::triple seeded(uint32_t outer, uint32_t middle) noexcept {
    const detail::triple s{Fold::mul(outer, 12345U), Fold::mul(middle, 12345U),
                           Fold::mul(outer, 12345U)};
    if ((s[0] | s[1]) != 0) return s;
    return {12345, 12345 + uint32_t{middle != 0}, 67890 + uint32_t{outer != 0}};
  }

  /// One look-up and one jump for each nonzero hexadecimal digit.
  template <int Log2Unit>
  WARPMOD_HD void jump(uint64_t count) noexcept {
    static constexpr array<detail::mrg_jump, 256> jumps = detail::make_mrg_jumps<Log2Unit>();
    WARPMOD_NO_UNROLL
    for (int place = 0; count != 0; ++place, count /= 16) {
      if (count % 16 == 0) continue;
      const detail::mrg_jump by = jumps[place * 16 + static_cast<int>(count % 16)];
      set(detail::mrg_first::jump(component(0), by.first),
          detail::mrg_second::jump(component(1), by.second));
    }
  }
};

}  // namespace warpmod
