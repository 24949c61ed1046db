// The one place that picks a ring for a modulus, a method and a job.
#pragma once

#include <warpmod/modular/fp64_ring.hpp>
#include <warpmod/modular/montgomery_ring.hpp>

namespace warpmod {
template <class T>
class fast_modulus;
}  // namespace warpmod

namespace warpmod::detail {

enum class job {
  general,
  /// One chain of products, as in a power. The ring need have only `from`, `mul` and `to`.
  chain,
  /// An odd modulus that differs from thread to thread. Threads that take different rings wait for
  /// each other, which only a large gain repays.
  own_odd_modulus
};

/// For a chain with any modulus. It keeps the constants that its products need.
template <class Word>
class reduced_words {
 public:
  WARPMOD_HD constexpr explicit reduced_words(const modulus_state_t<Word>& m) noexcept
      : state_(m), modulus_(m) {}

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr Word from(Word x, Method method) const noexcept {
    return reduce(x, state_, method);
  }

  [[nodiscard]] WARPMOD_HD static constexpr Word to(Word a) noexcept { return a; }

  template <class Method>
  [[nodiscard]] WARPMOD_HD constexpr Word mul(Word a, Word b, Method method) const noexcept {
    return Method::uses_fp64 ? reduce(mul_wide(a, b), state_, method) : modulus_.product(a, b);
  }

 private:
  const modulus_state_t<Word>& state_;
  normalized_modulus<Word> modulus_;
};

/// Returns `work(ring)`, for the ring of T that does the job fastest.
WARPMOD_CALLS_EITHER_SIDE
template <job Job, class T, class Method, class Work>
WARPMOD_HD constexpr auto with_ring_for(const modulus_state_t<T>& m, Method /*method*/, Work work) {
  const bool is_odd = m.modulus % 2 == 1;
  // With 32 bits FP64 gains a tenth on Montgomery's product, and nothing on the lazy one.
  if constexpr (Method::uses_fp64 && (is_wide<T> || Job != job::own_odd_modulus)) {
    const bool gains = is_wide<T> || Job == job::general || !is_odd;
    if (gains && fp64_ring<T>::accepts(m)) return work(fp64_ring<T>(trusted(m)));
  }
  if constexpr (Job == job::chain) {
    if (lazy_montgomery_form<over_modulus<T, odd_modulus>>::accepts(m.modulus))
      return work(ring_over<lazy_montgomery_form, T, odd_modulus>(trusted(m)));
    if (!is_odd) return work(reduced_words<word_t<T>>(m));
  } else if constexpr (Job == job::general) {
    if (!is_odd) return work(fast_modulus<T>(trusted(m)));
  }
  return work(montgomery_ring<T>(trusted(m)));
}

}  // namespace warpmod::detail
