// The peers for division by a precomputed divisor: the compiler, CCCL and CUTLASS.
#pragma once

#include <cutlass/fast_math.h>
#include <cuda/cmath>

#include "harness.cuh"

/// CCCL's faster form, which cannot divide by 1.
template <class T>
using cccl = cuda::fast_mod_div<T, true>;

/// CUTLASS's divider, with the operators that the others have. Only i32 has a 32-bit one.
template <class T>
struct cutlass_divisor {
  static constexpr bool is_narrow = std::is_same_v<T, i32>;
  std::conditional_t<is_narrow, cutlass::FastDivmod, cutlass::FastDivmodU64> fast;

  explicit cutlass_divisor(T d) : fast(d) {}
  __device__ auto divide(T n) const {
    using word = std::conditional_t<is_narrow, i32, u64>;
    cuda::std::pair<word, word> parts;
    fast(parts.first, parts.second, static_cast<word>(n));
    return parts;
  }
  __device__ friend T operator/(T n, const cutlass_divisor& d) { return d.divide(n).first; }
  __device__ friend T operator%(T n, const cutlass_divisor& d) { return d.divide(n).second; }
};

/// Gives signs to a divider of magnitudes. Both libraries also take the magnitude of MIN.
template <class T, class Divider>
struct any_sign {
  using word = std::make_unsigned_t<T>;
  Divider magnitude;
  T d;

  explicit any_sign(T divisor) : magnitude(std::abs(divisor)), d(divisor) {}
  __device__ friend T operator/(T n, const any_sign& by) {
    const word q = static_cast<T>(n < 0 ? 0 - static_cast<word>(n) : n) / by.magnitude;
    if constexpr (sizeof(T) == 4) return q * ((n ^ by.d) >> 31 | 1);
    return (n ^ by.d) < 0 ? 0 - q : q;
  }
  __device__ friend T operator%(T n, const any_sign& by) { return n - n / by * by.d; }
};

/// Figure 5.2 of Granlund and Montgomery, "Division by invariant integers using multiplication".
template <class T>
struct signed_magic {
  using word = std::make_unsigned_t<T>;
  static constexpr int bits = 8 * sizeof(T);
  T d;
  word sign;
  int shift = 0;
  T multiplier;

  explicit signed_magic(T divisor) : d(divisor), sign(divisor < 0 ? -1 : 1) {
    const word magnitude = d * sign;
    while (word{2} << shift < magnitude) ++shift;
    multiplier = static_cast<T>((u128{1} << (bits + shift)) / magnitude + 1);
  }
  __device__ friend T operator/(T n, const signed_magic& by) {
    const word high = bits == 32 ? __mulhi(n, by.multiplier) : __mul64hi(n, by.multiplier);
    const word q = (static_cast<T>(high + n) >> by.shift) + (static_cast<word>(n) >> (bits - 1));
    return bits == 32 ? q * by.sign : by.d < 0 ? 0 - q : q;
  }
  __device__ friend T operator%(T n, const signed_magic& by) { return n - n / by * by.d; }
};

/// `time(divider)` for each peer, where neither d nor any dividend is negative. A signed T is
/// faster.
template <template <class> class Cccl = cccl, class T, class Time>
std::vector<peer> dividers(T d, Time time) {
  return {{"compiler", time(static_cast<std::make_unsigned_t<T>>(d))},
          {"CCCL", time(Cccl<T>(d))},
          {"CUTLASS", time(cutlass_divisor<T>(d))}};
}

/// The same, for operands of either sign.
template <template <class> class Cccl = cccl, class T, class Time>
std::vector<peer> signed_dividers(T d, Time time) {
  return {{"compiler", time(d)},
          {"CCCL with signs", time(any_sign<T, Cccl<T>>(d))},
          {"CUTLASS with signs", time(any_sign<T, cutlass_divisor<T>>(d))},
          {"Granlund-Montgomery", time(signed_magic<T>(d))}};
}

/// The best form for a 6-d offset, first dimension fastest: signed divisors, and strides fused so
/// that it needs no remainders.
template <class T, class Axis>
class fused_offsets {
  using word = std::make_unsigned_t<T>;

 public:
  fused_offsets(const T* e, const T* strides)
      : axes_{Axis(e[0]), Axis(e[1]), Axis(e[2]), Axis(e[3]), Axis(e[4])} {
    for (int k = 0; k < 6; ++k) weights_[k] = strides[k] - (k == 0 ? 0 : e[k - 1] * strides[k - 1]);
  }

  __device__ T operator()(word n) const {
    word offset = n * weights_[0];
    for (int k = 0; k < 5; ++k) {
      n = static_cast<std::make_signed_t<T>>(n) / axes_[k];
      offset += n * weights_[k + 1];
    }
    return offset;
  }

 private:
  Axis axes_[5];
  word weights_[6]{};
};

/// `time(offset_of)` for each peer.
template <class T, class Time>
std::vector<peer> offset_peers(const T* extents, const T* strides, Time time) {
  return dividers(std::make_signed_t<T>{2}, [&](auto axis) {
    return time(fused_offsets<T, decltype(axis)>(extents, strides));
  });
}
