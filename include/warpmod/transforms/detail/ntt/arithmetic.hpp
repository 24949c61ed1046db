// Which butterflies a plan uses for each prime.
#pragma once

#include <warpmod/transforms/butterflies.hpp>
#include <warpmod/transforms/detail/ntt/step.hpp>

namespace warpmod::detail {

/// The fastest arithmetic for a prime, in words of `bits` bits.
WARPMOD_HD constexpr warpmod_arithmetic arithmetic_for(uint64_t prime, int bits,
                                                       warpmod_ntt_target target) noexcept {
  const int width = bit_width(prime);
  if (bits == 32) {
    return width <= 30 ? WARPMOD_LAZY30 : width == 31 ? WARPMOD_LAZY31 : WARPMOD_MONTGOMERY32;
  }
  if (width <= 50 && target == WARPMOD_FOR_FP64) return WARPMOD_DOUBLES;
  // A CPU has the whole high word in one instruction.
  if (width <= 60 && target != WARPMOD_FOR_HOST) return WARPMOD_LAZY60;
  if (width <= 62) return WARPMOD_LAZY62;
  return prime == goldilocks::modulus() ? WARPMOD_GOLDILOCKS : WARPMOD_MONTGOMERY64;
}

template <class Butterflies>
struct named {
  using type = Butterflies;
};

template <unsigned Arithmetic>
struct butterflies_for;
template <>
struct butterflies_for<WARPMOD_LAZY30> : named<lazy_butterflies<30>> {};
template <>
struct butterflies_for<WARPMOD_LAZY31> : named<lazy_butterflies<31>> {};
template <>
struct butterflies_for<WARPMOD_MONTGOMERY32> : named<montgomery_butterflies<uint32_t>> {};
template <>
struct butterflies_for<WARPMOD_DOUBLES> : named<fp64_butterflies> {};
template <>
struct butterflies_for<WARPMOD_LAZY60> : named<lazy_butterflies<60>> {};
template <>
struct butterflies_for<WARPMOD_LAZY62> : named<lazy_butterflies<62>> {};
template <>
struct butterflies_for<WARPMOD_GOLDILOCKS> : named<goldilocks_butterflies> {};
template <>
struct butterflies_for<WARPMOD_MONTGOMERY64> : named<montgomery_butterflies<uint64_t>> {};

template <unsigned... Arithmetics>
struct arithmetics {};

/// What `arithmetic_for` can answer for words of T, on any target and on the host.
template <class T>
using every_arithmetic =
    choose_t<is_narrow<T>, arithmetics<WARPMOD_LAZY30, WARPMOD_LAZY31, WARPMOD_MONTGOMERY32>,
             arithmetics<WARPMOD_DOUBLES, WARPMOD_LAZY60, WARPMOD_LAZY62, WARPMOD_GOLDILOCKS,
                         WARPMOD_MONTGOMERY64>>;
template <class T, int Bits>
using arithmetic_up_to =
    choose_t<is_wide<T> && Bits <= 60, arithmetics<WARPMOD_DOUBLES, WARPMOD_LAZY60>,
             every_arithmetic<T>>;
template <class T>
using host_arithmetic =
    choose_t<is_narrow<T>, every_arithmetic<T>,
             arithmetics<WARPMOD_LAZY62, WARPMOD_GOLDILOCKS, WARPMOD_MONTGOMERY64>>;

#ifndef __CUDACC_RTC__
/// Calls `visit` with a tag whose `type` is the butterflies of `arithmetic`, which is in the list.
template <unsigned... Arithmetics, class Visit>
void with_butterflies(arithmetics<Arithmetics...> /*list*/, unsigned arithmetic, Visit visit) {
  ((arithmetic == Arithmetics ? visit(butterflies_for<Arithmetics>{}) : void()), ...);
}
#endif

}  // namespace warpmod::detail
