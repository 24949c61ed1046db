// What the crate takes from C++ beyond the C ABI. It may change in any release.
#pragma once

#include <warpmod/batch.h>
#include <warpmod/detail/launch.hpp>
#include <warpmod/matrices/detail/step.hpp>
#include <warpmod/random/detail/fill_job.hpp>
#include <warpmod/tables/detail/build_step.hpp>
#include <warpmod/tables/detail/pair_query.hpp>
#include <warpmod/transforms/detail/ntt/step.hpp>
#include <warpmod/transforms/detail/rns/job.hpp>

/// The threads in a block of the crate's own kernels.
enum warpmod_shapes : unsigned { WARPMOD_BLOCK_THREADS = 256 };

/// How an element-wise operation is shared out.
struct warpmod_cost {
  warpmod_u32 weight;      ///< About how many of the simplest elements take a CPU as long as one.
  warpmod_u32 tile_bytes;  ///< What a block of a GPU takes of the widest array.
};

enum warpmod_long_kernel : unsigned {
  WARPMOD_BY_ONE_MODULUS,
  WARPMOD_BY_FEW_MODULI,
  WARPMOD_BY_MANY_MODULI,
  WARPMOD_CONTIGUOUS_SCALAR,
  WARPMOD_CONTIGUOUS_TENSOR,
  WARPMOD_INTERLEAVED_SCALAR,
  WARPMOD_INTERLEAVED_TENSOR,
  WARPMOD_LONG_KERNELS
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
  warpmod_u32 lanes;          ///< The threads that share a number, as in long_numbers.
  Modulus modulus;
  Modulus spaced;  ///< For the limbs of one of the threads that share a number.
};

/// Which values of a batch are in a table.
struct warpmod_hit_search {
  warpmod_pow_table table;
  const void* values;
  warpmod_u64 count;  ///< At most 2^37.
  warpmod_u64 room;   ///< How many entries `answer` has room for.
  /// The number of entries, which starts at 0, and then the entries in any order. Each group of 32
  /// values that has a hit has one: the group's number times 2^32, plus a bit for each hit.
  warpmod_u64* answer;
};

#ifndef __CUDACC_RTC__

#include <warpmod/warpmod.h>

/// Receives a plan's launches, in order.
template <class Arguments>
struct warpmod_sink {
  void* context;
  void (*push)(void* context, const warpmod_launch<Arguments>* launch);
  void (*clear)(void* context, void* address, uint64_t bytes);  ///< Sets device memory to 0.

  void operator()(const warpmod_launch<Arguments>& launch) const { push(context, &launch); }
};

/// Calls `task(work, i)` for each i below `count`, on any threads, and waits.
struct warpmod_threads {
  const void* context;
  void (*for_each)(const void* context, uint32_t count, void (*task)(const void* work, uint32_t i),
                   const void* work);

  template <class Task>
  void operator()(uint32_t count, const Task& task) const {
    const auto call = [](const void* work, uint32_t i) { (*static_cast<const Task*>(work))(i); };
    for_each(context, count, call, &task);
  }
};

/// The members of normal_draws<T>.
template <class T>
struct warpmod_normal_calls {
  warpmod_status (*from_words)(warpmod_normal_draws* normal, const uint32_t* two_words);
  T (*single)(warpmod_normal_draws* normal, warpmod_mrg32k3a* state);
  void (*pair)(warpmod_mrg32k3a* state, T* two_values);
  void (*skip)(warpmod_normal_draws* normal, warpmod_mrg32k3a* state, uint64_t count);
};

/// A product of matrices, or the preparing of one of its factors.
struct warpmod_matmul_call {
  warpmod_matrix_product product;
  bool prepares;
  warpmod_u32 side;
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

warpmod_cost warpmod_simple_cost();
warpmod_cost warpmod_modular_cost(warpmod_modular_op op);
warpmod_cost warpmod_primality_cost();
/// The grid of `map`, or with rows of `map_rows`. The widest array has elements of `widest` bytes.
uint64_t warpmod_map_blocks(const warpmod_batch* batch, warpmod_cost cost, uint32_t widest);

void warpmod_dot32_launches(const warpmod_map<warpmod_modulus32>* job, uint64_t resident_blocks,
                            warpmod_sink<warpmod_map<warpmod_modulus32>> sink);
void warpmod_dot64_launches(const warpmod_map<warpmod_modulus64>* job, uint64_t resident_blocks,
                            warpmod_sink<warpmod_map<warpmod_modulus64>> sink);

/// `job` has its numbers, its moduli and `all_whole`, and at least one remainder to find.
void warpmod_long32_launches(const warpmod_long_job<warpmod_long_modulus32>* job,
                             uint64_t resident_blocks,
                             warpmod_sink<warpmod_long_job<warpmod_long_modulus32>> sink);
void warpmod_long64_launches(const warpmod_long_job<warpmod_long_modulus64>* job,
                             uint64_t resident_blocks,
                             warpmod_sink<warpmod_long_job<warpmod_long_modulus64>> sink);

/// An unsigned n over the magnitude of a divisor.
warpmod_words warpmod_divisor32_quotient(const warpmod_divisor32* state, warpmod_words n);
warpmod_words warpmod_divisor64_quotient(const warpmod_divisor64* state, warpmod_words n);
warpmod_words warpmod_divisor128_quotient(const warpmod_divisor128* state, warpmod_words n);

/// The low bits of the offset of a linear index, which is inside the layout.
uint64_t warpmod_layout_offset(const warpmod_layout* layout, uint64_t linear, uint32_t operand);
/// Writes the `rank` extents, and one operand's `rank` strides.
void warpmod_layout_describe(const warpmod_layout* layout, uint32_t operand, uint64_t* extents,
                             int64_t* strides);

bool warpmod_pow_table_has(const warpmod_pow_table* table, uint64_t value);
uint32_t warpmod_pow_table_handle(const warpmod_pow_table* table, uint64_t value);
void warpmod_pow_table_answer(const warpmod_pair_query* query);
uint32_t warpmod_packed_table_entry(const warpmod_packed_table* table, uint32_t index);

/// Enough for the host's build too.
uint64_t warpmod_build_scratch_bytes(const warpmod_pow_table* table);
void warpmod_build_on_threads(const warpmod_pow_table* table, void* scratch,
                              warpmod_threads threads);
void warpmod_build_launches(const warpmod_pow_table* table, void* scratch,
                            warpmod_sink<warpmod_build_step> sink);
/// The kernel's number is whether it stages the table in shared memory.
void warpmod_find_launches(const warpmod_map<warpmod_pow_table>* job, uint64_t resident_blocks,
                           warpmod_sink<warpmod_map<warpmod_pow_table>> sink);
void warpmod_hit_launches(const warpmod_hit_search* search, warpmod_sink<warpmod_hit_search> sink);
void warpmod_list_launches(const warpmod_pair_query* query, warpmod_sink<warpmod_pair_query> sink);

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
void warpmod_rns_launches(warpmod_rns_op op, const warpmod_rns_job* job,
                          warpmod_sink<warpmod_rns_job> sink);

/// Checks a product, or only one factor. A length is all ones for a matrix that is prepared.
void warpmod_matmul_check(const warpmod_matmul_call* call, const uint64_t* three_lengths,
                          warpmod_matmul_verdict* verdict);
/// The memory that a call needs. `resident_blocks` is 0 for the CPU.
uint64_t warpmod_matmul_bytes(const warpmod_matmul_call* call, uint64_t resident_blocks);
/// These return the factor that the call prepares, if any.
warpmod_matrix warpmod_matmul_launches(const warpmod_matmul_call* call, uint64_t resident_blocks,
                                       void* memory, warpmod_sink<warpmod_matmul_step> sink);
warpmod_matrix warpmod_matmul_on_threads(const warpmod_matmul_call* call, uint64_t resident_blocks,
                                         void* memory, warpmod_threads threads);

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

/// For tests on this thread: the error of the modelled approximate reciprocals, from -127 to 127 in
/// 127ths of their bound, and the widest vectors to use.
void warpmod_set_test_options(int8_t reciprocal_error, int vector_bits);
}

#endif
