// Filling device memory with draws, from host code. It needs the CUDA runtime.
#pragma once

#include <warpmod/detail/device_queue.cuh>
#include <warpmod/random/detail/fill_kernel.cuh>

namespace warpmod {
namespace detail {

template <unsigned Draw, class Method>
cudaError_t enqueue_fill(const warpmod_fill& job, cudaStream_t stream) {
  if (job.count == 0) return cudaSuccess;
  uint32_t resident_blocks = 0;
  cudaError_t error = ask_for_resident_blocks(resident_blocks);
  if (error != cudaSuccess) return error;
  plan_fill<Draw>(job, resident_blocks, [&](const warpmod_launch<warpmod_fill>& launch) {
    const auto kernel = launch.kernel == WARPMOD_LONG_RUN
                            ? fill<draw_runs<Draw, WARPMOD_LONG_RUN>, Method>
                            : fill<draw_runs<Draw, WARPMOD_SHORT_RUN>, Method>;
    if (error == cudaSuccess) error = enqueue(kernel, launch, stream);
  });
  return error;
}

/// For draws other than normal ones.
template <unsigned Draw, class Method>
cudaError_t fill_uniform(mrg32k3a& generator, drawn_t<Draw>* output, uint64_t count,
                         cudaStream_t stream) {
  const cudaError_t error =
      enqueue_fill<Draw, Method>({generator.state(), {}, output, count}, stream);
  if (error == cudaSuccess) generator.skip(count);
  return error;
}

}  // namespace detail

/// Enqueues filling `output`, on the current device, with the generator's next `count` draws in
/// order: those of next_u32(), next_float() or next_double(). Unless the launch fails, it moves the
/// generator past them.
template <class T, class Count, class Method = automatic_t>
[[nodiscard]] cudaError_t device_fill(mrg32k3a& generator, T* output, Count count,
                                      cudaStream_t stream = nullptr, Method /*method*/ = {}) {
  static_assert(detail::is_one_of<T, uint32_t, float, double>,
                "warpmod: a generator fills arrays of uint32_t, float or double");
  constexpr unsigned draw = detail::is_same<T, uint32_t> ? WARPMOD_DRAW_U32
                            : detail::is_same<T, float>  ? WARPMOD_DRAW_FLOAT
                                                         : WARPMOD_DRAW_DOUBLE;
  return detail::fill_uniform<draw, Method>(generator, output, detail::checked_count(count),
                                            stream);
}

/// As `device_fill`, with the draws of next_open_float() or next_open_double().
template <class T, class Count, class Method = automatic_t>
[[nodiscard]] cudaError_t device_fill_open(mrg32k3a& generator, T* output, Count count,
                                           cudaStream_t stream = nullptr, Method /*method*/ = {}) {
  static_assert(detail::is_one_of<T, float, double>,
                "warpmod: draws in (0, 1) are float or double");
  constexpr unsigned draw =
      detail::is_same<T, float> ? WARPMOD_DRAW_OPEN_FLOAT : WARPMOD_DRAW_OPEN_DOUBLE;
  return detail::fill_uniform<draw, Method>(generator, output, detail::checked_count(count),
                                            stream);
}

/// As `device_fill`, with the single draws of `normal(generator)`: its spare comes first, and a
/// draw that is left over becomes its spare. The device works out every value, that spare too, so
/// how a stream is split into calls changes none of them.
template <class T, class Count, class Method = automatic_t>
[[nodiscard]] cudaError_t device_fill(mrg32k3a& generator, normal_draws<T>& normal, T* output,
                                      Count count, cudaStream_t stream = nullptr,
                                      Method /*method*/ = {}) {
  constexpr unsigned draw =
      detail::is_same<T, float> ? WARPMOD_DRAW_NORMAL_FLOAT : WARPMOD_DRAW_NORMAL_DOUBLE;
  const array<uint32_t, 2> spare = normal.to_words();
  const cudaError_t error = detail::enqueue_fill<draw, Method>(
      {generator.state(), {spare[0], spare[1]}, output, detail::checked_count(count)}, stream);
  if (error == cudaSuccess) normal.skip(generator, count);
  return error;
}

}  // namespace warpmod
