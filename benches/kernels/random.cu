// MRG32k3a beside cuRAND's device API. Since the checksums must agree, this is also the test that
// the two match bit for bit.
#include <curand.h>
#include <curand_kernel.h>

#include "harness.cuh"

using warpmod::mrg32k3a;

/// cuRAND's generator, with our names.
struct theirs {
  curandStateMRG32k3a state;

  __device__ theirs(u64 seed, u64 subsequence, u64 offset) {
    curand_init(seed, subsequence, offset, &state);
  }
  __device__ explicit theirs(const warpmod_mrg32k3a& start) {
    for (int i = 0; i < 3; ++i) state.s1[i] = start.words[0][i], state.s2[i] = start.words[1][i];
  }
  __device__ u32 next() { return static_cast<u32>(curand_MRG32k3a(&state)); }
  __device__ u32 next_u32() { return curand(&state); }
  __device__ float next_float() { return curand_uniform(&state); }
  __device__ double next_double() { return curand_uniform_double(&state); }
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

template <class Draw>
void compare_draws(const char* name, Draw draw) {
  const auto time = [&](auto kernel) {
    timing result =
        measure(double{blocks} * threads * draws, [&] { kernel<<<blocks, threads>>>(draw); });
    return result.kernel = symbol(kernel, unrolled_draws), result;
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

/// cuRAND's host API at its best, which is the peer of the crate's `fill`. Its order is its own.
void print_generate_rate() {
  constexpr u64 count = 1 << 28;
  u32* buffer = nullptr;
  curandGenerator_t generator = nullptr;
  ok(cudaMalloc(&buffer, count * sizeof *buffer));
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MRG32K3A);
  curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_DYNAMIC);
  const timing time = measure(count, [&] { curandGenerate(generator, buffer, count); });
  std::printf("\n`curandGenerate` fills a buffer with %.0f G u32/s.\n", time.rate);
}

int main() {
  heading("MRG32k3a");
  compare_draws("draws: `next()`", integers{});
  compare_draws("draws: `next_u32()`", words{});
  compare_draws("draws: `next_float()`", floats{});
  compare_draws("draws: `next_double()`", doubles{});
  using seeded = ours<warpmod::integer_t>;  // Set-up has one algorithm.
  row("set-up, a subsequence a thread", same(whole(subsequence_each<seeded>)),
      {{"cuRAND", whole(subsequence_each<theirs>)}});
  row("set-up, anywhere in the period", same(whole(anywhere<seeded>)),
      {{"cuRAND", whole(anywhere<theirs>)}});
  peer points{"cuRAND", whole(monte_carlo<theirs>, draws)};
  points.time.idle_sum = u64{blocks} * threads * draws;  // Draws of 0 are all inside.
  row("whole kernel: points of a Monte Carlo integral",
      both([](auto method) { return whole(monte_carlo<ours<decltype(method)>>, draws); }),
      {points});
  print_generate_rate();
  return exit_status;
}
