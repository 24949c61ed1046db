#pragma once

#include <cuda/cmath>

#include "harness.cuh"

/// CCCL's best form for a 6-d offset, first dimension fastest: signed divisors, and strides fused
/// so that it needs no remainders.
template <class T>
class fused_offsets {
  using signed_type = std::make_signed_t<T>;
  using word = std::make_unsigned_t<T>;
  using axis = cuda::fast_mod_div<signed_type, true>;

 public:
  fused_offsets(const T* e, const T* strides)
      : axes_{axis(e[0]), axis(e[1]), axis(e[2]), axis(e[3]), axis(e[4])} {
    for (int k = 0; k < 6; ++k) weights_[k] = strides[k] - (k == 0 ? 0 : e[k - 1] * strides[k - 1]);
  }

  __device__ T operator()(word n) const {
    word offset = n * weights_[0];
    for (int k = 0; k < 5; ++k) {
      n = static_cast<signed_type>(n) / axes_[k];
      offset += n * weights_[k + 1];
    }
    return offset;
  }

 private:
  axis axes_[5];
  word weights_[6]{};
};
