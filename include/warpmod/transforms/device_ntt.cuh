// Number-theoretic transforms on a device, through the CUDA runtime.
#pragma once

#include <warpmod/device_method.cuh>
#include <warpmod/transforms/detail/device_tables.cuh>
#include <warpmod/transforms/detail/ntt/kernels.cuh>
#include <warpmod/transforms/detail/ntt/launch_plan.hpp>
#include <warpmod/transforms/detail/ntt/plan_base.hpp>
#include <warpmod/transforms/detail/ntt/shared_counters.cuh>

namespace warpmod {

/// As `ntt`, for arrays on the current device. A call only enqueues, and allocates nothing.
///
///     const device_ntt<uint64_t> plan(ntt_primes(50, 65536, 24), 65536, negacyclic);
///     plan.forward(data, polynomials, stream);
///
/// The constructor waits until the tables are on the device, so threads and streams can share a
/// plan. The destructor of its last copy waits for the device. A graph that captured a call must
/// not be launched after that.
///
/// Unless it is given the method `fp64` or `integer`, it asks the device whether FP64 is fast.
///
/// A file compiles kernels for every kind of prime that MostBits allows. With 64-bit words, 60
/// halves that time. The constructor throws for a prime that has more bits.
template <class T, int MostBits = detail::bits_of<T>>
class device_ntt : public detail::plan_base<T, device_ntt<T, MostBits>, detail::device_tables> {
  using base = detail::plan_base<T, device_ntt, detail::device_tables>;
  using list = detail::number_list<T>;
  using word = detail::word_t<T>;

 public:
  /// Builds the tables, and uploads them to the current device. `points` is a power of two from 2
  /// to 2^27, and the roots are those that `ntt` picks. Throws setup_error on failure.
  template <class Points, class Method = automatic_t>
  device_ntt(const list& primes, Points points, wrapping wrap, cudaStream_t stream = nullptr,
             Method method = {})
      : base(bounded(primes), points, wrap, nullptr, target_for(method),
             detail::shared_counters::bytes, stream) {}

  /// With your own root of unity for each prime: of order n if cyclic, and 2n if negacyclic.
  template <class Points, class Method = automatic_t>
  device_ntt(const list& primes, Points points, wrapping wrap, const list& roots,
             cudaStream_t stream = nullptr, Method method = {})
      : base(bounded(primes), points, wrap, &roots, target_for(method),
             detail::shared_counters::bytes, stream) {}

 private:
  friend base;
  using launch = warpmod_launch<warpmod_ntt_step>;
  using kernel = void (*)(warpmod_ntt_step);

  static list bounded(list primes) {
    for (const uint64_t prime : primes) {
      if (detail::bit_width(prime) > MostBits) {
        throw setup_error(std::to_string(prime) + " has more than this plan's " +
                          std::to_string(MostBits) + " bits");
      }
    }
    return primes;
  }

  template <class Method>
  static warpmod_ntt_target target_for(Method /*method*/) {
    bool uses_fp64 = Method::uses_fp64;  // NOLINT(misc-const-correctness): only for some methods.
    if constexpr (detail::is_same<Method, automatic_t>) {
#ifdef WARPMOD_USE_FP64
      uses_fp64 = WARPMOD_USE_FP64 != 0;
#else
      detail::throw_unless_ok(detail::ask_for_fast_fp64(detail::current_device(), uses_fp64));
#endif
    }
    return uses_fp64 ? WARPMOD_FOR_FP64 : WARPMOD_FOR_INTEGER;
  }

  static uint32_t resident_blocks() {
    uint32_t blocks = 0;
    detail::throw_unless_ok(detail::ask_for_resident_blocks(blocks));
    return blocks;
  }

  /// Only the kernels that Work needs are compiled, so a program pays for the calls that it makes.
  template <unsigned Work>
  void run(const warpmod_ntt_call& call, cudaStream_t stream) const {
    this->tables_.context().check_current();
    const bool is_graph = detail::is_capturing(stream);
    const auto enqueue = [&](launch one) {
      const kernel chosen = kernel_for<Work>(one);
      one.starts_early = !is_graph && waits_for_earlier_work(chosen);
      detail::throw_unless_ok(detail::enqueue(chosen, one, stream));
    };
    const auto enqueue_all = [&](auto counters) {
      detail::launch_plan<word, decltype(enqueue)>({resident_blocks_, counters}, enqueue)
          .add(this->state_, this->primes().data(), call);
    };
    // A graph could be launched on any stream, so it gets no counters.
    if (is_graph || !detail::ntt_device{resident_blocks_, nullptr}.wants_counters(
                        this->state_, call.polynomials)) {
      return enqueue_all(nullptr);
    }
    counters_->lend(stream, enqueue_all);
  }

  /// A kernel that was built for an older card does not wait for the one before it, so it must not
  /// start early. Asking is slow, so each thread keeps its answers, in a table with no destructor:
  /// a call may come while the program ends.
  [[nodiscard]] bool waits_for_earlier_work(kernel chosen) const {
    struct answer {
      kernel about;
      int device;
      bool waits;
    };
    constexpr size_t slots = 127;
    thread_local answer known[slots]{};
    answer& own = known[reinterpret_cast<uintptr_t>(chosen) % slots];
    const int device = this->tables_.context().device();
    if (own.about != chosen || own.device != device) {
      cudaFuncAttributes built{};
      detail::throw_unless_ok(cudaFuncGetAttributes(&built, chosen));
      own = {chosen, device, built.ptxVersion >= 90};
    }
    return own.waits;
  }

  template <unsigned Work>
  static kernel kernel_for(const launch& one) {
    kernel found = detail::reverse_order<word>;
    if (one.kernel == WARPMOD_NTT_REVERSAL) return found;
    detail::with_butterflies(
        detail::arithmetic_up_to<T, MostBits>{}, one.arguments.arithmetic,
        [&](auto tag) { found = transforms_for<typename decltype(tag)::type, Work>(one); });
    return found;
  }

  /// The commonest sizes have kernels of their own, except in the rarely used arithmetics.
  template <class B, unsigned Work>
  static kernel transforms_for(const launch& one) {
    using detail::split_transforms, detail::whole_transforms;
    constexpr bool is_rare =
        detail::is_one_of<B, montgomery_butterflies<word>, lazy_butterflies<62>>;
    constexpr int any = detail::any_levels;
    const int levels = one.arguments.plan.shape.levels;
    if constexpr (Work == WARPMOD_NTT_PRODUCT) {
      if (one.arguments.call.work == WARPMOD_NTT_FORWARD)
        return transforms_for<B, WARPMOD_NTT_FORWARD>(one);
      if constexpr (detail::fuses_products<B>) {
        if (one.arguments.call.work == Work)
          return levels == 12         ? whole_transforms < B, Work,
                 is_rare ? any : 12 > : whole_transforms<B, Work, any>;
      }
      return transforms_for<B, WARPMOD_NTT_INVERSE>(one);
    } else {
      if (levels == 12) return whole_transforms < B, Work, is_rare ? any : 12 > ;
      if (levels == 16) return split_transforms < B, Work, is_rare ? any : 16 > ;
      return levels < 12 ? whole_transforms<B, Work, any> : split_transforms<B, Work, any>;
    }
  }

  uint64_t resident_blocks_ = resident_blocks();
  std::shared_ptr<detail::shared_counters> counters_ = std::make_shared<detail::shared_counters>(
      static_cast<char*>(this->tables_.get()) + this->bytes(), this->tables_.context());
};

}  // namespace warpmod
