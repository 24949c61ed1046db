// Whole kernels, each beside the same kernel on the best peer. random.cu has the Monte Carlo one.
#include "dividers.cuh"
#include "textbook.cuh"

using namespace warpmod;

template <class T>
T* allocate(u64 count) {
  void* memory = nullptr;
  ok(cudaMalloc(&memory, count * sizeof(T)));
  return static_cast<T*>(memory);
}

template <class T, class F>
__global__ void generating(T* values, u64 count, F f) {
  if (thread_id() < count) values[thread_id()] = f(thread_id());
}

template <class T, class F>
T* generate(u64 count, F f) {
  T* values = allocate<T>(count);
  generating<<<(count + threads - 1) / threads, threads>>>(values, count, f);
  return values;
}

template <class T>
struct elements {
  const T* values;
  __device__ T operator()(u64 i) const { return values[i]; }
};

/// Times `launch`, with the checksum of the array that it writes.
template <class T, class Launch>
timing measure_array(double operations, T* values, u64 count, Launch launch) {
  ok(cudaMemset(values, 0, count * sizeof(T)));
  timing time = measure(operations, launch);
  time.sum = digest(count, elements<T>{values});
  return time;
}

// A permute of bytes.

/// Each thread gathers 16 bytes, a block's width apart.
template <class OffsetOf>
__global__ void permuting(const uint8_t* __restrict__ from, uint8_t* __restrict__ to,
                          OffsetOf offset_of) {
  const u64 first = u64{blockIdx.x} * threads * 16 + threadIdx.x;
  uint8_t bytes[16];
  for (int k = 0; k < 16; ++k) bytes[k] = from[offset_of(first + k * threads)];
  for (int k = 0; k < 16; ++k) to[first + k * threads] = bytes[k];
}

void permute() {
  // From (19, 33, 12, 7, 1024, 96), with the middle four dimensions reordered.
  const i64 extents[] = {96, 7, 33, 1024, 12, 19};
  const i64 strides[] = {1,  96 * 1024,     96 * 1024 * 7 * 12,
                         96, 96 * 1024 * 7, 96 * 1024 * 7 * 12 * 33};
  const strided_layout<i64, 6> layout(extents, strides, first_fastest);
  const u64 size = layout.size();
  auto* from =
      reinterpret_cast<uint8_t*>(generate<u64>(size / 8, [] __device__(u64 i) { return mix(i); }));
  auto* to = allocate<uint8_t>(size);
  const auto time = [&](auto offset_of) {
    return measure_array(size, reinterpret_cast<u64*>(to), size / 8,
                         [&] { permuting<<<size / threads / 16, threads>>>(from, to, offset_of); });
  };
  row("6-d permute of 5 GB of bytes, 64-bit indices",
      both([=] __device__(i64 i, auto method) { return layout.offset(i, method); }, time),
      offset_peers(extents, strides, time));
  ok(cudaFree(from));
  ok(cudaFree(to));
}

// Primality.

/// The Jacobi symbol (a / n), for odd n.
__device__ int jacobi(u32 a, u64 n) {
  int sign = 1;
  while (a != 0) {
    for (; a % 2 == 0; a /= 2) sign = n % 8 == 3 || n % 8 == 5 ? -sign : sign;
    if (a % 4 == 3 && n % 4 == 3) sign = -sign;
    const auto rest = static_cast<u32>(n % a);
    n = a, a = rest;
  }
  return n == 1 ? sign : 0;
}

/// The same algorithm as ours, on textbook Montgomery: trial division, a strong test to base 2 and
/// a Lucas test. For n > 2^63.
__device__ bool textbook_is_prime(u64 n) {
#pragma unroll
  for (const u32 p : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
    if (n % p == 0) return false;
  }
  const montgomery<u64> ring(n, {});
  const auto sub = [n](u64 a, u64 b) { return a - b + (a < b ? n : 0); };
  const auto add = [&](u64 a, u64 b) { return sub(a, n - b); };
  const u64 one = 0 - n;
  const u64 two = add(one, one);

  int twos = __ffsll(static_cast<i64>(n - 1)) - 1;
  u64 x = two;
  for (int bit = 62; bit >= twos; --bit) {
    x = ring.mul(x, x);
    if ((n >> bit & 1) != 0) x = add(x, x);
  }
  if (x != one) {
    for (int i = 1; i < twos && x != n - one; ++i) x = ring.mul(x, x);
    if (x != n - one) return false;
  }

  u64 p = add(two, one);
  for (u32 plain = 3;; ++plain, p = add(p, one)) {
    const int symbol = jacobi(plain * plain - 4, n);
    if (symbol == 0) return false;
    if (symbol == -1) break;
  }
  twos = __ffsll(static_cast<i64>(n + 1)) - 1;
  u64 v = two;  // V(k) and V(k + 1).
  u64 next = p;
  for (int bit = 63; bit >= twos; --bit) {
    const bool set = ((n + 1) >> bit & 1) != 0;
    const u64 between = sub(ring.mul(v, next), p);
    const u64 outer = sub(ring.mul(set ? next : v, set ? next : v), two);
    v = set ? between : outer, next = set ? outer : between;
  }
  if ((v == two || v == n - two) && add(next, next) == ring.mul(p, v)) return true;
  for (int i = 1; i < twos; ++i, v = sub(ring.mul(v, v), two)) {
    if (v == 0) return true;
  }
  return false;
}

template <class Test>
__global__ void counting_primes(Test test) {
  const u64 n = mix(thread_id()) | u64{1} << 63 | 1;
  publish(test(n) ? n : 0);
}

void primality() {
  const auto time = [](auto test) {
    return measure(16.0 * blocks * threads,
                   [=] { counting_primes<<<16 * blocks, threads>>>(test); });
  };
  row("primality of odd 64-bit numbers",
      both([] __device__(u64 n, auto method) { return is_prime(n, method); }, time),
      {{"Baillie-PSW on Montgomery", time([] __device__(u64 n) { return textbook_is_prime(n); })}});
}

int main() {
  heading("Whole kernels");
  permute();
  primality();
  return exit_status;
}
