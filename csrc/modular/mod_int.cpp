// The arithmetic of the crate's ModInt. Rust cannot keep a precomputed state for each constant, so
// every call is given the modulus. A short operation does without set-up, and a long one does its
// own.
#include <warpmod/modular/fast_modulus.hpp>
#include <warpmod/modular/mod_int.hpp>

#include "crate.hpp"

using namespace warpmod;

namespace {

/// The stored words of a mod_int, for a modulus that comes at run time.
template <class Word>
class stored_words {
 public:
  explicit stored_words(uint64_t m) : m_(static_cast<Word>(m)) {}

  [[nodiscard]] Word from(uint128 x) const {
    const Word plain = remainder(x);
    return is_montgomery() ? remainder(detail::join(plain, Word{0})) : plain;
  }

  [[nodiscard]] Word value(uint64_t a) const {
    return is_montgomery() ? over_radix(detail::join(Word{0}, word(a))) : word(a);
  }

  [[nodiscard]] Word mul(uint64_t a, uint64_t b) const {
    const auto product = detail::mul_wide(word(a), word(b));
    return is_montgomery() ? over_radix(product) : remainder(product);
  }

  [[nodiscard]] Word pow(uint64_t a, uint128 exponent) const {
    return from({fast_modulus<Word>(m_).pow(value(a), exponent), 0});
  }

  [[nodiscard]] Word inverse(uint64_t a) const {
    return from({detail::invert(remainder(value(a)), m_, integer).value, 0});
  }

 private:
  static Word word(uint64_t a) { return static_cast<Word>(a); }

  [[nodiscard]] bool is_montgomery() const { return detail::stores_montgomery(m_); }

  template <class X>
  [[nodiscard]] Word remainder(X x) const {
    return detail::resize<Word>(newton_div(x, m_).second);
  }

  [[nodiscard]] Word over_radix(detail::double_word_t<Word> x) const {
    return detail::over_radix(x, m_, detail::inverse_modulo_radix(m_), integer);
  }

  Word m_;
};

template <class Work>
uint64_t with_words(uint64_t m, Work work) {
  return detail::fits<uint32_t>(m) ? work(stored_words<uint32_t>(m))
                                   : work(stored_words<uint64_t>(m));
}

}  // namespace

uint64_t warpmod_mod_int_from(uint64_t m, warpmod_words x) {
  return with_words(m, [&](auto words) { return words.from({x.low, x.high}); });
}

uint64_t warpmod_mod_int_value(uint64_t m, uint64_t a) {
  return with_words(m, [&](auto words) { return words.value(a); });
}

// Sums and differences are the same in either form and either width.
uint64_t warpmod_mod_int_add(uint64_t m, uint64_t a, uint64_t b) {
  return detail::add_mod(a, b, m);
}

uint64_t warpmod_mod_int_sub(uint64_t m, uint64_t a, uint64_t b) {
  return detail::sub_mod(a, b, m);
}

uint64_t warpmod_mod_int_mul(uint64_t m, uint64_t a, uint64_t b) {
  return with_words(m, [&](auto words) { return words.mul(a, b); });
}

uint64_t warpmod_mod_int_pow(uint64_t m, uint64_t a, warpmod_words exponent) {
  return with_words(m, [&](auto words) { return words.pow(a, {exponent.low, exponent.high}); });
}

uint64_t warpmod_mod_int_inverse(uint64_t m, uint64_t a) {
  return with_words(m, [&](auto words) { return words.inverse(a); });
}
