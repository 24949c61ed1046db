// Residue number systems in device memory, through the CUDA runtime.
//
// The arrays and results are those of rns_basis.hpp. A constructor uploads its table to the current
// device, waits for the copy, and throws setup_error on failure. Copies share the table. Calls only
// enqueue one kernel, allocate nothing, and return the launch's error.
//
// An owner that was given no stream is safe from any, and its destructor waits for the device. With
// one, its memory is freed in that stream's order, so the stream must outlive it, and you order any
// other stream against it.
#pragma once

#include <warpmod/detail/device_queue.cuh>
#include <warpmod/transforms/detail/rns/kernels.cuh>
#include <warpmod/transforms/detail/rns/owner.hpp>
#include <warpmod/transforms/detail/upload.cuh>

namespace warpmod {
namespace detail {

template <class T>
class device_rns_owner {
 public:
  device_rns_owner(const rns_owner<T>& host, cudaStream_t stream) : table_(host.table()) {
    data_ =
        upload_table(table_.data, host.table().bytes(), 0, stream, host.out_of_memory("device"));
    table_.data = data_.get();
  }

  [[nodiscard]] const warpmod_rns_table& table() const noexcept { return table_; }

 private:
  warpmod_rns_table table_;
  std::shared_ptr<void> data_;
};

using rns_kernel = void (*)(warpmod_rns_job);

template <class T, bool FromLimbs, uint32_t Steps = WARPMOD_RNS_CHUNK_STEPS>
rns_kernel rns_multiply_for(uint32_t steps) {
  if constexpr (Steps > 1) {
    if (steps < Steps) return rns_multiply_for<T, FromLimbs, Steps - 1>(steps);
  }
  return rns_multiply<word_t<T>, Steps, FromLimbs>;
}

inline cudaError_t enqueue_rns(rns_kernel kernel, const warpmod_rns_job& job, cudaStream_t stream) {
  if (job.points == 0 || job.polynomials == 0) return cudaSuccess;
  const auto launch = plan_rns_launch(job);
  if (launch.blocks > max_of<int32_t>) return cudaErrorInvalidConfiguration;
  return enqueue(kernel, launch, stream);
}

}  // namespace detail

/// An rns_basis for arrays on the device. See device_rns_basis.cuh for streams and errors.
template <class T>
class device_rns_basis {
 public:
  /// From any container. Throws setup_error unless rns_basis would take it, and the upload
  /// succeeds.
  explicit device_rns_basis(const detail::number_list<T>& moduli, cudaStream_t stream = nullptr)
      : owner_(detail::rns_owner<T>(moduli), stream), moduli_(moduli) {}

  /// In the order that they were given, which is that of the residues.
  [[nodiscard]] const std::vector<uint64_t>& moduli() const noexcept { return moduli_; }
  /// The 64-bit words in each long number.
  [[nodiscard]] uint32_t limb_count() const noexcept { return owner_.table().limbs; }

  /// Enqueues finding the residues of `points * polynomials` long numbers, as rns_basis::decompose.
  template <class Points, class Polynomials>
  [[nodiscard]] cudaError_t decompose(const uint64_t* limbs, T* residues, Points points,
                                      Polynomials polynomials,
                                      cudaStream_t stream = nullptr) const {
    const auto job = detail::make_rns_job(owner_.table(), limbs, residues, points, polynomials);
    const auto kernel = detail::rns_multiply_for<T, true>(job.table.chunk_steps);
    return detail::enqueue_rns(kernel, job, stream);
  }

  /// Enqueues rebuilding long numbers from their residues, as rns_basis::compose.
  template <class Points, class Polynomials>
  [[nodiscard]] cudaError_t compose(const T* residues, uint64_t* limbs, Points points,
                                    Polynomials polynomials, cudaStream_t stream = nullptr) const {
    const auto job = detail::make_rns_job(owner_.table(), residues, limbs, points, polynomials);
    const auto kernel = detail::rns_compose<detail::word_t<T>>;
    return detail::enqueue_rns(kernel, job, stream);
  }

 private:
  detail::device_rns_owner<T> owner_;
  std::vector<uint64_t> moduli_;
};

/// An rns_conversion for arrays on the device.
///
///     const device_rns_conversion<uint64_t> extension(q, p);
///     const cudaError_t error = extension.convert(input, output, 65536, 8, stream);
template <class T>
class device_rns_conversion {
 public:
  /// Throws setup_error unless each list is a basis, and the upload succeeds.
  device_rns_conversion(const detail::number_list<T>& from, const detail::number_list<T>& to,
                        cudaStream_t stream = nullptr)
      : owner_(detail::rns_owner<T>(from, to), stream) {}

  /// Enqueues the work of rns_conversion::convert.
  template <class Points, class Polynomials>
  [[nodiscard]] cudaError_t convert(const T* input, T* output, Points points,
                                    Polynomials polynomials, cudaStream_t stream = nullptr) const {
    const auto job = detail::make_rns_job(owner_.table(), input, output, points, polynomials);
    const auto kernel = detail::rns_multiply_for<T, false>(job.table.chunk_steps);
    return detail::enqueue_rns(kernel, job, stream);
  }

 private:
  detail::device_rns_owner<T> owner_;
};

}  // namespace warpmod
