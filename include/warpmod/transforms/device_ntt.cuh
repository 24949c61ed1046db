// Number-theoretic transforms on a device, through the CUDA runtime.
#pragma once

#include <warpmod/device_method.cuh>
#include <warpmod/transforms/detail/ntt/kernels.cuh>
#include <warpmod/transforms/detail/ntt/launch_plan.hpp>
#include <warpmod/transforms/detail/ntt/plan_base.hpp>
#include <warpmod/transforms/detail/ntt/shared_counters.cuh>
#include <warpmod/transforms/detail/upload.cuh>

namespace warpmod {

/// As `ntt`, for arrays on the current device. A call only enqueues, and allocates nothing.
///
///     const device_ntt<uint64_t> plan(ntt_primes(50, 65536, 24), 65536, negacyclic);
///     plan.forward(data, polynomials, stream);
///
/// The constructor waits until the tables are on the device, so threads and streams can share a
/// plan. With no stream there, the destructor waits for the device. With one, the tables are freed
/// in its order, so it must outlive the plan, and you order any other stream against it.
///
/// Unless it is given the method `fp64` or `integer`, it asks the device whether FP64 is fast.
template <class T>
class device_ntt : public detail::plan_base<T, device_ntt<T>> {
  using list = detail::number_list<T>;
  using word = detail::word_t<T>;

 public:
  /// Builds the tables, and uploads them to the current device. `points` is a power of two from 2
  /// to 2^27, and the roots are those that `ntt` picks. Throws setup_error on failure.
  template <class Points, class Method = automatic_t>
  device_ntt(const list& primes, Points points, wrapping wrap, cudaStream_t stream = nullptr,
             Method method = {})
      : detail::plan_base<T, device_ntt>(primes, points, wrap, nullptr, target_for(method)) {
    move_to_device(stream);
  }

  /// With your own root of unity for each prime: of order n if cyclic, and 2n if negacyclic.
  template <class Points, class Method = automatic_t>
  device_ntt(const list& primes, Points points, wrapping wrap, const list& roots,
             cudaStream_t stream = nullptr, Method method = {})
      : detail::plan_base<T, device_ntt>(primes, points, wrap, &roots, target_for(method)) {
    move_to_device(stream);
  }

  /// From coefficients to values. Each array has `polynomials * primes().size() * points()` words.
  template <class Count>
  void forward(const T* input, T* output, Count polynomials, cudaStream_t stream = nullptr) const {
    enqueue<WARPMOD_NTT_FORWARD>(
        this->checked_call(WARPMOD_NTT_FORWARD, input, output, polynomials), stream);
  }

  /// The same, in place.
  template <class Count, detail::when<detail::is_integer<Count>> = 0>
  void forward(T* data, Count polynomials, cudaStream_t stream = nullptr) const {
    forward(data, data, polynomials, stream);
  }

  /// From values to coefficients. It includes the division by n.
  template <class Count>
  void inverse(const T* input, T* output, Count polynomials, cudaStream_t stream = nullptr) const {
    enqueue<WARPMOD_NTT_INVERSE>(
        this->checked_call(WARPMOD_NTT_INVERSE, input, output, polynomials), stream);
  }

  /// The same, in place.
  template <class Count, detail::when<detail::is_integer<Count>> = 0>
  void inverse(T* data, Count polynomials, cudaStream_t stream = nullptr) const {
    inverse(data, data, polynomials, stream);
  }

  /// Multiplies each polynomial of `a`, in place, by that of `b`. It leaves `b` as `forward` would,
  /// unless `b` is `a`.
  template <class Count>
  void multiply(T* a, T* b, Count polynomials, cudaStream_t stream = nullptr) const {
    this->for_each_call_of_product(a, b, polynomials,
                                   [&](const auto& call) { enqueue_any(call, stream); });
  }

  /// As `multiply`, for a `b` that has been through `forward`.
  template <class Count>
  void multiply_transformed(T* a, const T* b, Count polynomials,
                            cudaStream_t stream = nullptr) const {
    enqueue_any(this->product_by(a, b, polynomials), stream);
  }

 private:
  using launch = warpmod_launch<warpmod_ntt_step>;

  template <class Method>
  static warpmod_ntt_target target_for(Method /*method*/) {
    bool uses_fp64 = Method::uses_fp64;  // NOLINT(misc-const-correctness): only for some methods.
    if constexpr (detail::is_same<Method, automatic_t>) {
#ifdef WARPMOD_USE_FP64
      uses_fp64 = WARPMOD_USE_FP64 != 0;
#else
      detail::throw_unless_ok(detail::ask_for_fast_fp64(current_device(), uses_fp64));
#endif
    }
    return uses_fp64 ? WARPMOD_FOR_FP64 : WARPMOD_FOR_INTEGER;
  }

  static int current_device() {
    int device = 0;
    detail::throw_unless_ok(cudaGetDevice(&device));
    return device;
  }

  [[nodiscard]] uint64_t attribute(cudaDeviceAttr name) const {
    int value = 0;
    detail::throw_unless_ok(cudaDeviceGetAttribute(&value, name, device_));
    return static_cast<uint64_t>(value);
  }

  void move_to_device(cudaStream_t stream) {
    const uint64_t bytes = this->bytes();
    this->tables_ = detail::upload_table(this->state_.tables, bytes, detail::shared_counters::bytes,
                                         stream, this->out_of_memory("device"));
    this->state_.tables = this->tables_.get();
    auto* const counters =
        reinterpret_cast<uint32_t*>(static_cast<char*>(this->tables_.get()) + bytes);
    counters_ = std::make_shared<detail::shared_counters>(counters);
    resident_blocks_ = attribute(cudaDevAttrMultiProcessorCount) *
                       attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / detail::tile_threads;
  }

  /// Only the kernels of Works are compiled, so a program pays for the calls that it makes.
  template <unsigned... Works>
  void enqueue(const warpmod_ntt_call& call, cudaStream_t stream) const {
    if (current_device() != device_) {
      throw setup_error("the plan is on device " + std::to_string(device_) +
                        ", which is not current");
    }
    cudaStreamCaptureStatus capture{};
    detail::throw_unless_ok(cudaStreamIsCapturing(stream, &capture));
    const bool is_graph = capture != cudaStreamCaptureStatusNone;
    const auto run = [&](launch one) {
      one.starts_early = !is_graph;
      ((one.arguments.call.work == Works ? enqueue_one<Works>(one, stream) : void()), ...);
    };
    const auto run_all = [&](auto counters) {
      detail::launch_plan<word, decltype(run)>({resident_blocks_, counters}, run)
          .add(this->state_, this->primes().data(), call);
    };
    // A graph could be launched on any stream, so it gets no counters.
    if (is_graph || !detail::ntt_device{resident_blocks_, nullptr}.wants_counters(
                        this->state_, call.polynomials)) {
      return run_all(nullptr);
    }
    counters_->lend(stream, run_all);
  }

  void enqueue_any(const warpmod_ntt_call& call, cudaStream_t stream) const {
    enqueue<WARPMOD_NTT_FORWARD, WARPMOD_NTT_INVERSE, WARPMOD_NTT_PRODUCT>(call, stream);
  }

  template <unsigned Work>
  void enqueue_one(const launch& one, cudaStream_t stream) const {
    if (one.kernel == WARPMOD_NTT_REVERSAL) return start<detail::reverse_order<word>>(one, stream);
    detail::with_butterflies(
        detail::every_arithmetic<T>{}, one.arguments.arithmetic, [&](auto tag) {
          this->template start_transforms<typename decltype(tag)::type, Work>(one, stream);
        });
  }

  /// The commonest sizes have kernels of their own, except in the rarely used arithmetics.
  template <class B, unsigned Work>
  void start_transforms(const launch& one, cudaStream_t stream) const {
    using detail::split_transforms;
    using detail::whole_transforms;
    constexpr bool is_rare = detail::is_same<B, montgomery_butterflies<word>> ||
                             detail::is_same<B, lazy_butterflies<62>>;
    constexpr int any = detail::any_levels;
    const int levels = one.arguments.plan.shape.levels;
    if (levels == 12) return start<whole_transforms<B, Work, is_rare ? any : 12>>(one, stream);
    if (levels == 16) return start<split_transforms<B, Work, is_rare ? any : 16>>(one, stream);
    if (one.kernel == WARPMOD_NTT_WHOLE) return start<whole_transforms<B, Work, any>>(one, stream);
    start<split_transforms<B, Work, any>>(one, stream);
  }

  /// A kernel that was built for an older card does not wait for the one before it, so it must not
  /// start early. Each thread asks about each kernel once, and again for another device.
  template <void (*Kernel)(warpmod_ntt_step)>
  void start(launch one, cudaStream_t stream) const {
    thread_local int asked_on = -1;
    thread_local cudaFuncAttributes built{};
    if (asked_on != device_) detail::throw_unless_ok(cudaFuncGetAttributes(&built, Kernel));
    asked_on = device_;
    one.starts_early = one.starts_early && built.ptxVersion >= 90;
    detail::throw_unless_ok(detail::enqueue(Kernel, one, stream));
  }

  int device_ = current_device();
  uint64_t resident_blocks_ = 0;
  std::shared_ptr<detail::shared_counters> counters_;
};

}  // namespace warpmod
