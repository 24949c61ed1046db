// Products of matrices modulo any m, on a device's tensor cores, through the CUDA runtime.
#pragma once

#include <warpmod/detail/device_scratch.cuh>
#include <warpmod/matrices/detail/kernels.cuh>
#include <warpmod/matrices/detail/operands.hpp>
#include <warpmod/matrices/detail/plan.hpp>

namespace warpmod {
namespace detail {

/// A stream of the current device, as a place for matrices.
struct device_matrices {
  template <class T>
  static auto queue(cudaStream_t stream) {
    return [stream](const matmul_launch& launch) {
      if (launch.blocks > max_of<int32_t>) throw_unless_ok(cudaErrorInvalidConfiguration);
      void (*const kernels[])(warpmod_matmul_step) = {
          multiply_matrices<T, WARPMOD_MULTIPLY_WORDS>, multiply_matrices<T, WARPMOD_SPLIT_WORDS>,
          multiply_matrices<uint8_t, WARPMOD_MULTIPLY_BYTES>,
          multiply_matrices<T, WARPMOD_JOIN_SUMS>};
      throw_unless_ok(enqueue(kernels[launch.kernel], launch, stream));
    };
  }

  static matmul_plan plan(const warpmod_matrix_product& product) {
    uint32_t blocks = 0;
    throw_unless_ok(ask_for_resident_blocks(blocks));
    return {product, blocks};
  }

  template <class Factor>
  static auto check_current(const Factor& factor, int /*preferred*/)
      -> decltype(factor.context().check_current()) {
    factor.context().check_current();
  }
  template <class Factor>
  static void check_current(const Factor& /*words*/, long /*otherwise*/) {}
};

}  // namespace detail

/// A prepared_matrix on the current device, for `device_matmul`. The destructor of the last copy
/// waits for the device.
template <class T>
class device_prepared_matrix : public detail::prepared_words<T, detail::device_matrices> {
 public:
  /// From words on the device. With no stream, it follows the default stream's work, and waits for
  /// its own. With one it only enqueues there, and you order any other stream against that.
  template <class M, class Words, class Rows, class Columns>
  device_prepared_matrix(const fast_modulus<M>& m, factor_side side, const Words& words, Rows rows,
                         Columns columns, uint64_t leading = 0, cudaStream_t stream = nullptr)
      : context_(stream) {
    const detail::matmul_plan plan = detail::device_matrices::plan(
        detail::checked_factor<T>(m.modulus(), side, words, detail::checked_length(rows),
                                  detail::checked_length(columns), leading));
    const auto index = static_cast<uint32_t>(side);
    const auto bytes = detail::greater<uint64_t>(plan.prepared_bytes(index), 1);
    memory_ = detail::device_queue(stream).allocate(bytes);
    if (!memory_) detail::refuse_matrices(bytes, "device");
    this->matrix = plan.prepare(index, memory_.get(), detail::device_matrices::queue<T>(stream));
    if (stream == nullptr) detail::throw_unless_ok(cudaStreamSynchronize(stream));
  }

  /// @cond
  [[nodiscard]] const detail::device_context& context() const noexcept { return context_; }
  /// @endcond

 private:
  detail::device_context context_;
  std::shared_ptr<void> memory_;
};

/// `matmul`, for matrices on the current device. It only enqueues, and a graph may capture it.
///
/// Its scratch memory, at most 256 MiB, comes from a pool that keeps that much for later calls. On
/// cudaStreamPerThread, or on a device with no pools, a call that needs scratch memory waits.
template <class M, class A, class B, class C, class Rows, class Inner, class Columns>
void device_matmul(const fast_modulus<M>& m, const A& a, const B& b, C&& c, Rows rows, Inner inner,
                   Columns columns, leading_dimensions leading, cudaStream_t stream = nullptr) {
  using detail::checked_length, detail::device_matrices;
  const array<uint64_t, 3> shape{checked_length(rows), checked_length(inner),
                                 checked_length(columns)};
  const detail::matmul_plan plan = device_matrices::plan(
      detail::checked_product<device_matrices>(m.modulus(), a, b, c, shape, leading));
  device_matrices::check_current(a, 0);
  device_matrices::check_current(b, 0);
  std::shared_ptr<void> scratch;
  if (const uint64_t bytes = plan.scratch_bytes(); bytes != 0) {
    scratch = detail::allocate_for_call(bytes, WARPMOD_MOST_MATMUL_SCRATCH, stream);
    if (!scratch) detail::refuse_matrices(bytes, "device");
  }
  plan.multiply(scratch.get(), device_matrices::queue<detail::word_in<C>>(stream));
}

/// The same, for rows with no gaps.
template <class M, class A, class B, class C, class Rows, class Inner, class Columns>
void device_matmul(const fast_modulus<M>& m, const A& a, const B& b, C&& c, Rows rows, Inner inner,
                   Columns columns, cudaStream_t stream = nullptr) {
  device_matmul(m, a, b, c, rows, inner, columns, leading_dimensions{}, stream);
}

}  // namespace warpmod
