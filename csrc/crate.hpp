// What the crate takes from C++ beyond the C ABI. It may change in any release.
#pragma once

#include <warpmod/batch.h>
#include <warpmod/detail/launch.hpp>
#include <warpmod/random/detail/fill_job.hpp>
#include <warpmod/tables/detail/build_step.hpp>
#include <warpmod/tables/detail/pair_query.hpp>
#include <warpmod/transforms/detail/ntt/step.hpp>
#include <warpmod/transforms/detail/rns/job.hpp>

// Launch shapes that the kernels and the crate must agree on.

enum warpmod_shapes : unsigned {
  WARPMOD_BLOCK_THREADS = 256,
  /// What one block reads from, or writes to, the widest array of an element-wise operation.
  WARPMOD_TILE_BYTES = 2 * 16 * WARPMOD_BLOCK_THREADS,
  /// The same, for an operation whose elements cost less together.
  WARPMOD_JOINT_TILE_BYTES = 2 * WARPMOD_TILE_BYTES,
  /// The moduli that a block takes, and the long numbers that it stages, when there are many.
  WARPMOD_MANY_MODULI = WARPMOD_BLOCK_THREADS / 4,
  /// The moduli that a warp takes on the tensor cores.
  WARPMOD_WARP_MODULI = 8,
  /// The largest power table that batch look-ups stage in shared memory.
  WARPMOD_STAGED_BYTES = 28 * 1024
};

// Each kernel takes one of these. A template argument is a C++ value, or the crate's of that
// layout.

template <class State>
struct warpmod_map {
  warpmod_batch batch;
  State state;
};

template <class Modulus>
struct warpmod_long_job {
  warpmod_numbers numbers;
  const Modulus* moduli;  ///< Null if there is only `modulus`.
  warpmod_u64 moduli_count;
  warpmod_u64 longest_whole;  ///< A number with more limbs is left to be cut into pieces,
  warpmod_u64* all_whole;     ///< and clears this word. It is null without offsets.
  Modulus modulus;
  Modulus spaced;  ///< For the limbs of one of the threads that share a number.
};

#ifndef __CUDACC_RTC__

#include <warpmod/warpmod.h>

/// Receives a plan's launches, in order.
template <class Arguments>
struct warpmod_sink {
  void* context;
  void (*push)(void* context, const warpmod_launch<Arguments>* launch);
};

/// Calls `task(work, i)` for each i below `count`, on any threads, and waits.
struct warpmod_threads {
  const void* context;
  void (*for_each)(const void* context, uint32_t count, void (*task)(const void* work, uint32_t i),
                   const void* work);
};

/// The members of normal_draws<T>.
template <class T>
struct warpmod_normal_calls {
  warpmod_status (*from_words)(warpmod_normal_draws* normal, const uint32_t* two_words);
  T (*single)(warpmod_normal_draws* normal, warpmod_mrg32k3a* state);
  void (*pair)(warpmod_mrg32k3a* state, T* two_values);
  void (*skip)(warpmod_normal_draws* normal, warpmod_mrg32k3a* state, uint64_t count);
};

/// A 128-bit value.
struct warpmod_words {
  warpmod_u64 low;
  warpmod_u64 high;
};

// These take only valid states, and check nothing.
extern "C" {

bool warpmod_is_prime(uint64_t n);
/// The inverse of a < m, or 0 if there is none.
uint64_t warpmod_inverse(uint64_t a, uint64_t m);

/// An unsigned n over the magnitude of a divisor.
warpmod_words warpmod_divisor32_quotient(const warpmod_divisor32* state, warpmod_words n);
warpmod_words warpmod_divisor64_quotient(const warpmod_divisor64* state, warpmod_words n);
warpmod_words warpmod_divisor128_quotient(const warpmod_divisor128* state, warpmod_words n);

/// The low bits of the offset of a linear index, which is inside the layout.
uint64_t warpmod_layout_offset(const warpmod_layout* layout, uint64_t linear, uint32_t operand);
/// Writes the `rank` extents, and one operand's `rank` strides.
void warpmod_layout_describe(const warpmod_layout* layout, uint32_t operand, uint64_t* extents,
                             int64_t* strides);

uint32_t warpmod_pow_table_handle(const warpmod_pow_table* table, uint64_t value);
void warpmod_pow_table_answer(const warpmod_pair_query* query);
uint32_t warpmod_packed_table_entry(const warpmod_packed_table* table, uint32_t index);

/// Enough for the host's build too.
uint64_t warpmod_build_scratch_bytes(const warpmod_pow_table* table);
void warpmod_build_on_threads(const warpmod_pow_table* table, void* scratch,
                              warpmod_threads threads);
void warpmod_build_launches(const warpmod_pow_table* table, void* scratch,
                            warpmod_sink<warpmod_build_step> sink);

/// Runs the transforms from `first` to `end`, which count through [polynomial][prime].
void warpmod_ntt_run(const warpmod_ntt* plan, const warpmod_ntt_call* call, uint64_t first,
                     uint64_t end);
/// `primes` are the plan's, in host memory.
void warpmod_ntt_launches(const warpmod_ntt* plan, const uint64_t* primes,
                          const warpmod_ntt_call* call, uint64_t resident_blocks,
                          uint32_t* counters, warpmod_sink<warpmod_ntt_step> sink);
/// For tests: runs a device's launches on the host. It exists only with WARPMOD_MODELS.
void warpmod_ntt_model(const warpmod_ntt* plan, const uint64_t* primes,
                       const warpmod_ntt_call* call);

/// Runs the points from `first` to `end`, which count through one polynomial after another.
warpmod_status warpmod_rns_run(warpmod_rns_op op, const warpmod_rns_job* job, uint64_t first,
                               uint64_t end, warpmod_method method);
void warpmod_rns_launches(const warpmod_rns_job* job, warpmod_sink<warpmod_rns_job> sink);

uint32_t warpmod_mrg32k3a_next(warpmod_mrg32k3a* state);
uint32_t warpmod_mrg32k3a_next_u32(warpmod_mrg32k3a* state);
float warpmod_mrg32k3a_next_float(warpmod_mrg32k3a* state);
double warpmod_mrg32k3a_next_double(warpmod_mrg32k3a* state);
float warpmod_mrg32k3a_next_open_float(warpmod_mrg32k3a* state);
double warpmod_mrg32k3a_next_open_double(warpmod_mrg32k3a* state);
void warpmod_fill_launches(warpmod_draw draw, const warpmod_fill* job, uint64_t resident_blocks,
                           warpmod_sink<warpmod_fill> sink);

extern const warpmod_normal_calls<float> warpmod_normal_calls32;
extern const warpmod_normal_calls<double> warpmod_normal_calls64;

bool warpmod_host_has_room(uint64_t bytes);
bool warpmod_has_fast_fp64(const char* device_name, int single_to_double_ratio);

/// For tests of a GPU's methods on this thread: the error of the modelled approximate reciprocals,
/// from -127 to 127, in 127ths of their bound.
void warpmod_set_reciprocal_error(int8_t error);
}

#endif
