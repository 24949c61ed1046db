// MRG32k3a beside cuRAND's device API. Since the checksums must agree, this is also the test that
// the two match bit for bit.
#include <curand.h>
#include <curand_kernel.h>

#include "harness.cuh"

using warpmod::mrg32k3a;
using warpmod::normal_draws;

/// cuRAND's generator, with our names.
struct theirs {
  curandStateMRG32k3a state;

  __device__ theirs(u64 seed, u64 subsequence, u64 offset) {
    curand_init(seed, subsequence, offset, &state);
  }
  __device__ explicit theirs(const warpmod_mrg32k3a& start) {
    for (int i = 0; i < 3; ++i) state.s1[i] = start.words[0][i], state.s2[i] = start.words[1][i];
    state.boxmuller_flag = state.boxmuller_flag_double = 0;
  }
  __device__ u32 next() { return static_cast<u32>(curand_MRG32k3a(&state)); }
  __device__ u32 next_u32() { return curand(&state); }
  __device__ float next_float() { return curand_uniform(&state); }
  __device__ double next_double() { return curand_uniform_double(&state); }
  __device__ float normal_float() { return curand_normal(&state); }
  __device__ double normal_double() { return curand_normal_double(&state); }
  __device__ float2 normal_floats() { return curand_normal2(&state); }
  __device__ double2 normal_doubles() { return curand_normal2_double(&state); }
  __device__ void skip_sequences(u64 count) { skipahead_sequence(count, &state); }
};

/// Our generator, with draws that use one method.
template <class Method>
struct ours : mrg32k3a {
  __device__ ours(u64 seed, u64 subsequence, u64 offset) : mrg32k3a(seed, subsequence, offset) {}
  __device__ explicit ours(const state_type& start) : mrg32k3a(start) {}
  __device__ u32 next() { return mrg32k3a::next(Method{}); }
  __device__ u32 next_u32() { return mrg32k3a::next_u32(Method{}); }
  __device__ float next_float() { return mrg32k3a::next_float(Method{}); }
  __device__ double next_double() { return mrg32k3a::next_double(Method{}); }
  __device__ float normal_float() { return floats(*this, Method{}); }
  __device__ double normal_double() { return doubles(*this, Method{}); }
  __device__ auto normal_floats() { return normal_draws<float>::pair(*this, Method{}); }
  __device__ auto normal_doubles() { return normal_draws<double>::pair(*this, Method{}); }

  normal_draws<float> floats;
  normal_draws<double> doubles;
};

constexpr int draws = 6144;
constexpr int unrolled_draws = 12;

/// `Draw` makes an integer of each draw.
template <class Generator, class Draw>
__global__ void drawing(Draw draw) {
  // Thread 0 starts with the largest value that next() can take.
  const auto w = static_cast<u32>(thread_id());
  Generator generator(warpmod_mrg32k3a{{{w, w, w + 1}, {w, w + 1, w}}});
  decltype(draw(generator)) sum = 0;
#pragma unroll unrolled_draws
  for (int i = 0; i < draws; ++i) sum += draw(generator);
  publish(sum);
}

/// Rates count `values` for each call of `draw`.
template <class Draw>
void compare_draws(const char* name, Draw draw, int values = 1) {
  const auto time = [&](auto kernel) {
    timing result = measure(double{blocks} * threads * draws * values,
                            [&] { kernel<<<blocks, threads>>>(draw); });
    return result.kernel = symbol(kernel, unrolled_draws * values), result;
  };
  row(name, both([&](auto method) { return time(drawing<ours<decltype(method)>, Draw>); }),
      {{"cuRAND", time(drawing<theirs, Draw>)}});
}

struct integers {
  template <class G>
  __device__ u32 operator()(G& g) const {
    return g.next();
  }
};
struct words {
  template <class G>
  __device__ u32 operator()(G& g) const {
    return g.next_u32();
  }
};
struct floats {
  template <class G>
  __device__ u32 operator()(G& g) const {
    return __float_as_uint(g.next_float());
  }
};
struct doubles {
  template <class G>
  __device__ u64 operator()(G& g) const {
    return __double_as_longlong(g.next_double());
  }
};

struct normal_floats {
  template <class G>
  __device__ u32 operator()(G& g) const {
    return __float_as_uint(g.normal_float());
  }
};
struct normal_doubles {
  template <class G>
  __device__ u64 operator()(G& g) const {
    return __double_as_longlong(g.normal_double());
  }
};
struct float_pairs {
  template <class G>
  __device__ u32 operator()(G& g) const {
    const auto pair = warpmod::detail::bit_copy<uint2>(g.normal_floats());
    return pair.x + pair.y;
  }
};
struct double_pairs {
  template <class G>
  __device__ u64 operator()(G& g) const {
    const auto pair = warpmod::detail::bit_copy<ulonglong2>(g.normal_doubles());
    return pair.x + pair.y;
  }
};

template <class Generator>
__global__ void subsequence_each(u64 seed) {
  publish(Generator(seed, thread_id(), 0).next_u32());
}

/// Any seed and offset, subsequences below 2^51, and a skip by sequences.
template <class Generator>
__global__ void anywhere(u64 salt) {
  const u64 key = mix(thread_id() + salt);
  Generator generator(key % 9 == 0 ? 0 : mix(key), mix(key + 1) >> (13 + key % 51),
                      mix(key + 2) >> key % 64);
  generator.skip_sequences(mix(key + 3) >> (8 + key % 56));
  publish(generator.next_u32());
}

/// The longest set-up: no hexadecimal digit of the subsequence or the offset is 0.
template <class Generator>
__global__ void farthest(u64 seed) {
  constexpr u64 ones = 0x1111111111111111;
  publish(
      Generator(seed, (mix(thread_id()) | ones) % (u64{1} << 51), ~thread_id() | ones).next_u32());
}

/// The volume of a ball in four dimensions, set-up included.
template <class Generator>
__global__ void monte_carlo(u64 seed) {
  Generator generator(seed, thread_id(), 0);
  u32 inside = 0;
#pragma unroll 3
  for (int point = 0; point < draws; ++point) {
    float squares = 0;
    for (int k = 0; k < 4; ++k) {
      const float x = generator.next_float();
      squares = fmaf(x, x, squares);
    }
    inside += squares <= 1 ? 1 : 0;
  }
  publish(inside);
}

/// For a kernel that does `each` operations a thread.
timing whole(void (*kernel)(u64), double each = 1) {
  return measure(each * blocks * threads, [&] { kernel<<<blocks, threads>>>(42); });
}

/// cuRAND's device API writes the stream in order, for the checksum of a fill.
template <class T, class Draw>
__global__ void their_stream(T* output, u64 count, Draw draw) {
  theirs generator(42, 0, thread_id() * draws);
  for (u64 i = thread_id() * draws; i < count && i < (thread_id() + 1) * draws; ++i)
    output[i] = warpmod::detail::bit_copy<T>(draw(generator));
}

template <class Word>
u64 digest_and_clear(Word* values, u64 count) {
  const u64 sum = digest(count, [=] __device__(u64 i) { return u64{values[i]}; });
  ok(cudaMemset(values, 0, count * sizeof(Word)));
  return sum;
}

/// `device_fill` beside cuRAND's host API at its best. That has an order of its own, so the values
/// are checked against the device API's.
template <class T, class Draw>
void compare_fills(const std::string& name, Draw draw, void* memory, u64 count, int misalignment) {
  using bits = std::conditional_t<sizeof(T) == 4, u32, u64>;
  T* const output = static_cast<T*>(memory) + misalignment;
  const auto sum = [&] { return digest_and_clear(reinterpret_cast<bits*>(output), count); };
  const methods our_fills = both([&](auto method) {
    const mrg32k3a start(42);
    const auto fill = [&] {
      mrg32k3a generator = start;
      if constexpr (std::is_same_v<T, u32>) {
        ok(warpmod::device_fill(generator, output, count, nullptr, method));
      } else {
        normal_draws<T> normal;
        ok(warpmod::device_fill(generator, normal, output, count, nullptr, method));
      }
    };
    return timing{measure(static_cast<double>(count), fill).rate, sum()};
  });

  curandGenerator_t generator = nullptr;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MRG32K3A);
  curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_DYNAMIC);
  // It makes only whole pairs, at their own alignment.
  T* const aligned = static_cast<T*>(memory);
  const u64 even = count + count % 2;
  timing time = measure(static_cast<double>(count), [&] {
    curandStatus_t status{};
    if constexpr (std::is_same_v<T, u32>) status = curandGenerate(generator, output, count);
    if constexpr (std::is_same_v<T, float>)
      status = curandGenerateNormal(generator, aligned, even, 0, 1);
    if constexpr (std::is_same_v<T, double>)
      status = curandGenerateNormalDouble(generator, aligned, even, 0, 1);
    if (status != CURAND_STATUS_SUCCESS) ok(cudaErrorUnknown);
  });
  curandDestroyGenerator(generator);
  their_stream<<<count / draws / threads + 1, threads>>>(output, count, draw);
  time.sum = sum();
  row("fill: " + name, our_fills, {{"cuRAND", time}});
}

void compare_fills() {
  constexpr u64 usual = u64{1} << 28;
  void* memory = nullptr;
  ok(cudaMalloc(&memory, 10 * usual * sizeof(double)));
  const struct {
    std::string name;
    u64 count;
    int misalignment;
  } shapes[] = {{"2^28", usual, 0},           {"2^28 - 1, misaligned", usual - 1, 1},
                {"10 * 2^28", 10 * usual, 0}, {"2^24", 1 << 24, 0},
                {"2^20", 1 << 20, 0},         {"1001", 1001, 0}};
  for (const auto& [name, count, misalignment] : shapes) {
    compare_fills<u32>("u32, " + name, words{}, memory, count, misalignment);
    compare_fills<float>("normal floats, " + name, normal_floats{}, memory, count, misalignment);
    compare_fills<double>("normal doubles, " + name, normal_doubles{}, memory, count, misalignment);
  }
  ok(cudaFree(memory));
}

int main() {
  heading("MRG32k3a");
  compare_draws("draws: `next()`", integers{});
  compare_draws("draws: `next_u32()`", words{});
  compare_draws("draws: `next_float()`", floats{});
  compare_draws("draws: `next_double()`", doubles{});
  compare_draws("normal draws: floats, singly", normal_floats{});
  compare_draws("normal draws: floats, in pairs", float_pairs{}, 2);
  compare_draws("normal draws: doubles, singly", normal_doubles{});
  compare_draws("normal draws: doubles, in pairs", double_pairs{}, 2);
  using seeded = ours<warpmod::integer_t>;  // Set-up has one algorithm.
  row("set-up, a subsequence a thread", same(whole(subsequence_each<seeded>)),
      {{"cuRAND", whole(subsequence_each<theirs>)}});
  row("set-up, anywhere in the period", same(whole(anywhere<seeded>)),
      {{"cuRAND", whole(anywhere<theirs>)}});
  row("set-up, the longest", same(whole(farthest<seeded>)), {{"cuRAND", whole(farthest<theirs>)}});
  peer points{"cuRAND", whole(monte_carlo<theirs>, draws)};
  points.time.idle_sum = u64{blocks} * threads * draws;  // Draws of 0 are all inside.
  row("whole kernel: points of a Monte Carlo integral",
      both([](auto method) { return whole(monte_carlo<ours<decltype(method)>>, draws); }),
      {points});
  compare_fills();
  return exit_status;
}
