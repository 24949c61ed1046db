// Normal draws against cuRAND itself, and fills from C++. It needs a GPU, and no fast-math flags,
// since those change the pinned draws.
#include <curand_kernel.h>
#include <thrust/random.h>
#include <cuda/std/random>

#include <cmath>
#include <cstring>
#include <vector>

#include <warpmod/random/device_fill.cuh>

#include "../../examples/common.cuh"

using namespace warpmod;

constexpr uint32_t largest = mrg32k3a::max();

template <class T>
__device__ T their_single(curandStateMRG32k3a& state) {
  if constexpr (sizeof(T) == 4) return curand_normal(&state);
  return static_cast<T>(curand_normal_double(&state));
}

template <class T>
__device__ auto their_pair(curandStateMRG32k3a& state) {
  if constexpr (sizeof(T) == 4) {
    return curand_normal2(&state);
  } else {
    return curand_normal2_double(&state);
  }
}

__host__ __device__ uint64_t bits(float x) { return detail::bit_copy<uint32_t>(x); }
__host__ __device__ uint64_t bits(double x) { return detail::bit_copy<uint64_t>(x); }

/// A state whose next integer is z. The one after is linear in z, so it too takes every value.
__device__ warpmod_mrg32k3a before(uint32_t z) {
  constexpr uint32_t inverse_of_plus = 3747216340;
  static_assert(mrg_m1::mul(inverse_of_plus, 1403580U) == 1);
  const uint32_t middle = mrg_m1::mul(z, inverse_of_plus);
  return {{{0, middle, 1}, {0, 1, 0}}};
}

template <class T>
__global__ void every_pair(unsigned* wrong) {
  const uint64_t threads = uint64_t{gridDim.x} * blockDim.x;
  for (uint64_t z = blockIdx.x * blockDim.x + threadIdx.x + 1; z <= largest; z += threads) {
    const warpmod_mrg32k3a start = before(static_cast<uint32_t>(z));
    curandStateMRG32k3a state{};
    for (int i = 0; i < 3; ++i) state.s1[i] = start.words[0][i], state.s2[i] = start.words[1][i];
    mrg32k3a generator(start);
    const bool starts_at_z = mrg32k3a(generator).next() == z;
    const auto [x, y] = their_pair<T>(state);
    const array<T, 2> ours = normal_draws<T>::pair(generator);
    if (!starts_at_z || bits(ours[0]) != bits(x) || bits(ours[1]) != bits(y)) *wrong = 1;
  }
}

/// Every kind of call, in an order that each thread has for itself.
template <class Method>
__global__ void mixed_calls(unsigned* wrong) {
  const uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x;
  curandStateMRG32k3a state;
  curand_init(99, thread, 0, &state);
  mrg32k3a generator(99, thread);
  mrg32k3a dice(1, thread);
  normal_draws<float> floats;
  normal_draws<double> doubles;
  for (int i = 0; i < 300; ++i) {
    bool agree = true;
    switch (dice.next() % 5) {
      case 0: agree = bits(floats(generator, Method{})) == bits(curand_normal(&state)); break;
      case 1:
        agree = bits(doubles(generator, Method{})) == bits(curand_normal_double(&state));
        break;
      case 2: agree = floats.pair(generator, Method{})[1] == curand_normal2(&state).y; break;
      case 3: agree = generator.next_u32(Method{}) == curand(&state); break;
      default:
        floats = normal_draws<float>::from_words(floats.to_words());
        doubles = normal_draws<double>::from_words(doubles.to_words());
    }
    if (!agree) *wrong = 1;
  }
}

constexpr int their_run = 1000;

/// cuRAND's stream for the seed 2024, in order.
template <class T>
__global__ void their_stream(T* output, uint64_t count) {
  const uint64_t first = (uint64_t{blockIdx.x} * blockDim.x + threadIdx.x) * their_run;
  curandStateMRG32k3a state;
  curand_init(2024, 0, first, &state);
  for (uint64_t i = first; i < first + their_run && i < count; ++i)
    output[i] = their_single<T>(state);
}

template <class T>
__global__ void compare(const T* a, const T* b, uint64_t count, unsigned* wrong) {
  const uint64_t i = uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count && bits(a[i]) != bits(b[i])) *wrong = 1;
}

void require_none(const unsigned* wrong, const char* what) {
  check(cudaDeviceSynchronize());
  require(*wrong == 0, what);
}

/// `hash` is of the first 1000 draws. The host's may differ by `error`, for a share `rate` of them.
template <class T>
void normal_draws_are_curands(uint64_t hash, double error) {
  auto* wrong = managed<unsigned>(1);
  every_pair<T><<<4096, 256>>>(wrong);
  require_none(wrong, "every radius and every angle is cuRAND's");

  // Both lengths of run start with a spare and without, at many alignments.
  const std::vector<uint64_t> lengths{0,        1,        1,        3,        8192, 1,      8193,
                                      40000001, 40000000, 20000001, 20000000, 31,   1000001};
  uint64_t count = 0;
  for (const uint64_t length : lengths) count += length;
  T* theirs = nullptr;
  T* ours = nullptr;
  check(cudaMalloc(&theirs, count * sizeof(T)));
  check(cudaMalloc(&ours, count * sizeof(T)));
  their_stream<<<static_cast<unsigned>(count / their_run / 256 + 1), 256>>>(theirs, count);
  mrg32k3a generator(2024);
  normal_draws<T> normal;
  T* next = ours;
  for (const uint64_t length : lengths) {
    check(device_fill(generator, normal, next, length));
    next += length;
  }
  compare<<<static_cast<unsigned>(count / 256 + 1), 256>>>(ours, theirs, count, wrong);
  require_none(wrong, "fills are cuRAND's stream, however it is split");

  std::vector<T> from_device(1 << 22);
  check(cudaMemcpy(from_device.data(), theirs, from_device.size() * sizeof(T), cudaMemcpyDefault));
  uint64_t found = 0;
  for (int i = 0; i < 1000; ++i) found = found * 31 + bits(from_device[i]);
  require(found == hash, "the pinned hash is cuRAND's");

  generator = mrg32k3a(2024);
  normal.reset();
  for (const T value : from_device) {
    require(std::abs(normal(generator) - value) <= error, "the host's draws are close");
  }
  check(cudaFree(theirs));
  check(cudaFree(ours));
}

/// `fill(generator, output, count)` must give what `next` does, and touch nothing else.
template <class T, class Fill, class Next>
void fill_follows(Fill fill, Next next) {
  constexpr int count = 20001;
  T* output = managed<T>(count + 2);
  mrg32k3a generator(5);
  mrg32k3a on_host = generator;
  check(fill(generator, output + 1, count));
  check(cudaDeviceSynchronize());
  for (int i = 1; i <= count; ++i) require(output[i] == next(on_host), "a fill is in order");
  require(output[0] == 0 && output[count + 1] == 0, "a fill stays in its array");
  require(generator == on_host, "a fill moves the generator");
}

__global__ void with_cccl(unsigned* wrong) {
  mrg32k3a generator(3, threadIdx.x);
  thrust::uniform_int_distribution<int> die(1, 6);
  thrust::normal_distribution<float> height(170, 10);
  float sum = 0;
  for (int i = 0; i < 10000; ++i) sum += static_cast<float>(die(generator)) + height(generator);
  cuda::std::normal_distribution<float> noise(0, 3);
  for (int i = 0; i < 10000; ++i) sum += noise(generator);
  if (fabsf(sum / 10000 - 173.5F) > 0.6F) *wrong = 1;
}

int main() {
  normal_draws_are_curands<float>(0x310e400178a97602, 5e-6);
  normal_draws_are_curands<double>(0x3b5e589847c348aa, 1e-14);

  auto* wrong = managed<unsigned>(1);
  mixed_calls<fp64_t><<<64, 256>>>(wrong);
  mixed_calls<integer_t><<<64, 256>>>(wrong);
  require_none(wrong, "spares outlast other calls, as cuRAND's do");
  with_cccl<<<1, 32>>>(wrong);
  require_none(wrong, "Thrust's and libcu++'s distributions take the generator");

  const auto plain = [](mrg32k3a& g, auto* to, int count) { return device_fill(g, to, count); };
  const auto open = [](mrg32k3a& g, auto* to, int count) { return device_fill_open(g, to, count); };
  fill_follows<uint32_t>(plain, [](mrg32k3a& g) { return g.next_u32(); });
  fill_follows<float>(plain, [](mrg32k3a& g) { return g.next_float(); });
  fill_follows<double>(plain, [](mrg32k3a& g) { return g.next_double(); });
  fill_follows<float>(open, [](mrg32k3a& g) { return g.next_open_float(); });
  fill_follows<double>(open, [](mrg32k3a& g) { return g.next_open_double(); });
  std::printf("random draws: ok\n");
}
