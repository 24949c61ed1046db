// The one place that picks a ring for a modulus, a method and a job.
#pragma once

#include <warpmod/modular/detail/paired_ring.hpp>
#include <warpmod/modular/fp64_ring.hpp>
#include <warpmod/modular/montgomery_ring.hpp>

namespace warpmod {
template <class T>
class fast_modulus;
}  // namespace warpmod

namespace warpmod::detail {

enum class job {
  general,
  /// One chain of products, as in a power. The ring need have only `from`, `mul` and `to`, and may
  /// be modulo the odd part of the modulus.
  chain,
  /// An odd modulus that differs from thread to thread. Threads that take different rings wait for
  /// each other, which only a large gain repays.
  own_odd_modulus
};

/// The odd part of a modulus m. It has the constants of m, which need not be below it.
template <class T>
class odd_part_of : public over_modulus<T, any_modulus> {
 public:
  WARPMOD_HD constexpr explicit odd_part_of(const modulus_state_t<T>& m) noexcept
      : over_modulus<T, any_modulus>(trusted(m)), odd_(split_twos(m.modulus).odd) {}

  [[nodiscard]] WARPMOD_HD constexpr word_t<T> modulus() const noexcept { return odd_; }

 private:
  word_t<T> odd_;
};

/// Returns `work(ring)`, for the ring of T that does the job fastest.
WARPMOD_CALLS_EITHER_SIDE
template <job Job, class T, class Method, class Work>
WARPMOD_HD constexpr auto with_ring_for(const modulus_state_t<T>& m, Method /*method*/, Work work) {
  if constexpr (Method::uses_fp64 && (is_wide<T> || Job != job::own_odd_modulus)) {
    using ring = choose_t<is_wide<T>, fp64_ring<T>, paired_ring<T>>;
    if (ring::accepts(m)) return work(ring(trusted(m)));
  }
  if constexpr (Job == job::chain) {
    // After the paired ring, no 32-bit modulus is left that the lazy form takes.
    if constexpr (!Method::uses_fp64 || is_wide<T>) {
      if (lazy_montgomery_form<over_modulus<T, odd_modulus>>::accepts(m.modulus))
        return work(ring_over<lazy_montgomery_form, T, odd_modulus>(trusted(m)));
    }
    using odd = odd_part_of<T>;
    return work(word_ring<loose_montgomery_form<odd>, residue<word_t<T>, odd>>(m));
  } else {
    if constexpr (Job == job::general) {
      if (m.modulus % 2 == 0) return work(fast_modulus<T>(trusted(m)));
    }
    return work(montgomery_ring<T>(trusted(m)));
  }
}

}  // namespace warpmod::detail
