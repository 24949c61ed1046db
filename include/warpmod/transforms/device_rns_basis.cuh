// Residue number systems in device memory, through the CUDA runtime.
//
// The calls are those of rns_basis.hpp. A constructor uploads its tables to the current device, and
// waits for the copy. A call only enqueues one kernel. The destructor of the last copy waits for
// the device, and a graph that captured a call must not be launched after that.
#pragma once

#include <exception>

#include <warpmod/transforms/detail/device_tables.cuh>
#include <warpmod/transforms/detail/rns/kernels.cuh>
#include <warpmod/transforms/rns_basis.hpp>

namespace warpmod {

/// What a call on a device's basis or conversion returns. If CUDA refused the launch, that is
/// thrown as setup_error at the end of the statement, unless you take it as a cudaError_t.
class launch_result {
 public:
  /// For the error of a launch.
  explicit launch_result(cudaError_t error) noexcept : error_(error) {}
  /// The copy takes over the duty to throw.
  // NOLINTNEXTLINE(cert-oop58-cpp, bugprone-copy-constructor-mutates-argument)
  launch_result(const launch_result& other) noexcept : error_(other) {}
  launch_result& operator=(const launch_result&) = delete;  ///< Keep a cudaError_t instead.
  // NOLINTNEXTLINE(bugprone-exception-escape): it is how an ignored error is thrown.
  ~launch_result() noexcept(false) {
    if (!is_taken_ && std::uncaught_exceptions() == 0) detail::throw_unless_ok(error_);
  }

  /// The error, which is then yours to handle.
  operator cudaError_t() const noexcept { return is_taken_ = true, error_; }

 private:
  cudaError_t error_;
  mutable bool is_taken_ = false;
};

namespace detail {

/// The kernel for chunks of `steps` steps, or for 0, the one with a thread for each number.
template <class Word, warpmod_rns_op Op, uint32_t Steps = WARPMOD_RNS_CHUNK_STEPS>
auto rns_kernel_for([[maybe_unused]] uint32_t steps) -> void (*)(warpmod_rns_job) {
  if constexpr (Op == WARPMOD_RNS_COMPOSE || Steps == 0) {
    return rns_by_threads<Word, Op>;
  } else {
    if constexpr (Steps > 1 || Op == WARPMOD_RNS_DECOMPOSE) {
      if (steps < Steps) return rns_kernel_for<Word, Op, Steps - 1>(steps);
    }
    return rns_multiply < Word, Steps, Op == WARPMOD_RNS_DECOMPOSE > ;
  }
}

template <class T, warpmod_rns_op Op>
launch_result run_rns(const device_tables& tables, const warpmod_rns_job& job,
                      cudaStream_t stream) {
  tables.context().check_current();
  if (job.points == 0 || job.polynomials == 0) return launch_result(cudaSuccess);
  const auto launch = plan_rns_launch(Op, job);
  if (launch.blocks > max_of<int32_t>) return launch_result(cudaErrorInvalidConfiguration);
  return launch_result(enqueue(rns_kernel_for<word_t<T>, Op>(launch.kernel), launch, stream));
}

}  // namespace detail

/// An rns_basis for arrays on the device.
template <class T>
using device_rns_basis = rns_basis<T, detail::device_tables>;

/// An rns_conversion for arrays on the device.
///
///     const device_rns_conversion<uint64_t> extension(q, p);
///     extension.convert(input, output, 65536, 8, stream);
template <class T>
using device_rns_conversion = rns_conversion<T, detail::device_tables>;

}  // namespace warpmod
