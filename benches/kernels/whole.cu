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

// 4096-point negacyclic NTTs. A method gives the types, `enter`, `butterfly` and `leave`.

/// Harvey's lazy butterfly if the modulus leaves two spare bits, and otherwise a strict one.
template <class T, bool Lazy>
struct textbook_ntt {
  using value = T;
  using twiddle = shoup<T>;
  T m;
  T negated = 0 - m;

  twiddle prepare(T w) const { return twiddle::of(w, m); }
  __device__ static T below(T x, T bound) { return min(x, x - bound); }
  __device__ static T enter(T x) { return x; }
  __device__ T leave(T x) const { return Lazy ? below(below(x, 2 * m), m) : x; }
  __device__ void butterfly(T& x, T& y, twiddle w) const {
    if constexpr (Lazy) {
      const T u = below(x, 2 * m);
      const T v = w.lazy_times(y, negated);
      x = u + v, y = u + 2 * m - v;
    } else {
      const T v = below(w.lazy_times(y, negated), m);
      y = min(x - v, x - v + m), x = below(x + v, m);
    }
  }
};

template <class T, int Slack, class Method>
struct shoup_ntt {
  using value = lazy<T, Slack == 2 ? 1 : 4>;
  using twiddle = fixed_multiplier<T>;
  shoup_ring<T, Slack> ring;

  twiddle prepare(T w) const { return ring.multiplier(w); }
  __device__ static value enter(T x) { return value::assume_reduced(x); }
  __device__ T leave(value x) const { return ring.reduce(x).raw(); }
  __device__ void butterfly(value& x, value& y, const twiddle& w) const {
    if constexpr (Slack == 4) {
      const auto u = ring.template reduce<2>(x);
      const auto v = ring.mul_lazy(y, w, Method{});
      x = ring.add_lazy(u, v), y = ring.sub_lazy(u, v);
    } else {
      const auto v = ring.mul(y, w, Method{});
      y = ring.sub(x, v), x = ring.add(x, v);
    }
  }
};

struct fp64_ntt {
  using value = element_t<fp64_ring<u64>>;
  using twiddle = value;
  fp64_ring<u64> ring;

  twiddle prepare(u64 w) const { return ring.from(w); }
  __device__ value enter(u64 x) const { return ring.from(index52::unchecked(x)); }
  __device__ u64 leave(value x) const { return ring.to(x); }
  __device__ void butterfly(value& x, value& y, twiddle w) const {
    const value v = ring.mul(y, w);
    y = ring.sub(x, v), x = ring.add(x, v);
  }
};

constexpr int points = 4096;

/// A block makes one transform in three rounds, each of four stages on 16 values in registers.
template <int Resident, class T, class Ntt>
__global__ void __launch_bounds__(threads, Resident)
    transforming(const T* from, T* to, const typename Ntt::twiddle* __restrict__ twiddles,
                 Ntt ntt) {
  __shared__ uint8_t bytes[(points + points / 16) * sizeof(T)] __align__(8);
  auto* shared = reinterpret_cast<typename Ntt::value*>(bytes);
  const auto padded = [](u32 i) { return i + i / 16; };
  typename Ntt::value x[16];
  for (u32 k = 0; k < 16; ++k)
    x[k] = ntt.enter(from[blockIdx.x * points + k * threads + threadIdx.x]);
#pragma unroll
  for (u32 gap = 256; gap > 0; gap /= 16) {
    const u32 group = threadIdx.x / gap;
    const u32 first = group * gap * 16 + threadIdx.x % gap;
    for (u32 k = 0; gap < 256 && k < 16; ++k) x[k] = shared[padded(first) + padded(k * gap)];
#pragma unroll
    for (u32 i = 0; i < 32; ++i) {
      const u32 half = 8 >> i / 8;
      const u32 block = i % 8 / half;
      const u32 k = block * 2 * half + i % half;
      ntt.butterfly(x[k], x[k + half],
                    twiddles[gap == 1 ? 256 * (8 / half + block) + group
                                      : (256 / gap + group) * (8 / half) + block]);
    }
    for (u32 k = 0; k < 16; ++k) shared[padded(first) + padded(k * gap)] = x[k];
    __syncthreads();
  }
  for (u32 k = 0; k < 16; ++k) {
    const u32 i = k * threads + threadIdx.x;
    to[blockIdx.x * points + i] = ntt.leave(shared[padded(threadIdx.x) + padded(k * threads)]);
  }
}

template <class T, class Ntt>
timing transforms(T m, Ntt ntt) {
  const fast_modulus<T> field(m);
  T root = 1;
  for (T seed = 2; field.pow(root, points) != m - 1; ++seed)
    root = field.pow(seed, (m - 1) / (2 * points));
  // In bit-reversed order, with the last round's transposed so that a warp's are neighbours.
  std::vector<typename Ntt::twiddle> table(points);
  for (u32 i = 0; i < points; ++i) {
    u32 reversed = 0;
    for (int bit = 0; bit < 12; ++bit) reversed |= (i >> bit & 1) << (11 - bit);
    u32 width = 1;
    while (i >= 512 * width) width *= 2;
    table[i < 256 ? i : 256 * (width + i % width) + (i / width - 256)] =
        ntt.prepare(field.pow(root, reversed));
  }
  constexpr u64 count = u64{points} << 14;
  auto* twiddles = allocate<typename Ntt::twiddle>(points);
  ok(cudaMemcpy(twiddles, table.data(), points * sizeof table[0], cudaMemcpyHostToDevice));
  T* from = generate<T>(count, [=] __device__(u64 i) { return static_cast<T>(mix(i) % m); });
  T* to = allocate<T>(count);
  // Each side gets the cap on registers that suits it best.
  timing time{};
  for (const auto kernel : {transforming<2, T, Ntt>, transforming<3, T, Ntt>,
                            transforming<4, T, Ntt>, transforming<6, T, Ntt>}) {
    const timing capped = measure_array(count * 6.0, to, count, [&] {
      kernel<<<count / points, threads>>>(from, to, twiddles, ntt);
    });
    if (capped.rate > time.rate) time = capped;
  }
  ok(cudaFree(twiddles));
  ok(cudaFree(from));
  ok(cudaFree(to));
  return time;
}

template <bool Lazy, class T>
void compare_transforms(const std::string& name, T m, const methods& ours) {
  row("butterflies of 4096-point NTTs, " + name, ours,
      {{"Shoup", transforms(m, textbook_ntt<T, Lazy>{m})}});
}

template <int Slack, class T, class Method>
timing shoup_transforms(T m, Method /*method*/) {
  return transforms(m, shoup_ntt<T, Slack, Method>{shoup_ring<T, Slack>(m)});
}

void every_transform() {
  const u32 m31 = opaque(2013265921U);
  const u64 m50 = opaque(1125899906826241U);
  const u64 m60 = opaque(1152921504606584833U);
  compare_transforms<false>("31-bit prime", m31,
                            both([&](auto method) { return shoup_transforms<2>(m31, method); }));
  compare_transforms<true>(
      "50-bit prime", m50,
      {transforms(m50, fp64_ntt{fp64_ring<u64>(m50)}), shoup_transforms<4>(m50, integer_t{})});
  compare_transforms<true>("60-bit prime", m60,
                           both([&](auto method) { return shoup_transforms<4>(m60, method); }));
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
  every_transform();
  primality();
  return exit_status;
}
