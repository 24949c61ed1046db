// The peers for modular arithmetic: the published methods that an expert would write out. A ring
// has `from`, `mul` and `to`.
#pragma once

#include "harness.cuh"

template <class T>
using twice_t = std::conditional_t<sizeof(T) == 4, u64, u128>;

template <class T>
constexpr int bits = 8 * sizeof(T);

template <class T>
WARPMOD_HD T high(twice_t<T> x) {
  return static_cast<T>(x >> bits<T>);
}

__device__ inline u32 mul_high(u32 a, u32 b) { return __umulhi(a, b); }
__device__ inline u64 mul_high(u64 a, u64 b) { return __umul64hi(a, b); }

__device__ inline u64 wide(u32 a, u32 b) { return u64{a} * b; }
__device__ inline u128 wide(u64 a, u64 b) { return u128{a} * b; }

/// Plain words. Where a ring of them has `reduce`, it takes any two words to [0, m).
template <class T>
struct words {
  __device__ static T from(u64 x) { return static_cast<T>(x); }
  __device__ static T to(T x) { return x; }
};

template <class T>
struct compiler_ring : words<T> {
  T m;

  explicit compiler_ring(T modulus) : m(modulus) {}
  __device__ T reduce(twice_t<T> x) const { return static_cast<T>(x % m); }
  __device__ T mul(T a, T b) const { return reduce(wide(a, b)); }
};

/// Barrett's reduction, for any 32-bit m. The quotient is at most 1 short.
struct barrett : words<u32> {
  u32 m;
  u64 reciprocal;

  explicit barrett(u32 modulus) : m(modulus), reciprocal(~u64{0} / modulus) {}
  __device__ u32 reduce(u64 x) const {
    const u64 r = x - mul_high(x, reciprocal) * m;
    return static_cast<u32>(r) - (r >= m ? m : 0);
  }
  __device__ u32 mul(u32 a, u32 b) const { return reduce(wide(a, b)); }
};

/// Algorithm 4 of Moeller and Granlund, "Improved division by invariant integers", for any m.
template <class T>
struct moeller_granlund : words<T> {
  int shift;
  T d;      ///< m, shifted until its top bit is set.
  T v;      ///< floor((2^2W - 1) / d) - 2^W.
  T radix;  ///< 2^W modulo m, shifted as d is.

  explicit moeller_granlund(T m)
      : shift(__builtin_clzll(m) - (64 - bits<T>)),
        d(m << shift),
        v(static_cast<T>(~twice_t<T>{0} / d)),
        radix((0 - m) % m << shift) {}

  __device__ T reduce(twice_t<T> x) const {
    return finish(wide(high<T>(x), radix) + (twice_t<T>{static_cast<T>(x)} << (shift & 63)));
  }
  __device__ T from(u64 x) const { return reduce(static_cast<T>(x)); }
  /// For a < m.
  __device__ T mul(T a, T b) const { return finish(wide(a << shift, b)); }

 private:
  /// For a shifted u, whose high word is below d.
  __device__ T finish(twice_t<T> u) const {
    const twice_t<T> q = wide(v, high<T>(u)) + u;
    T r = static_cast<T>(u) - (high<T>(q) + 1) * d;
    if (r > static_cast<T>(q)) r += d;
    return min(r, r - d) >> shift;
  }
};

/// Montgomery's product for any odd m, in the form that subtracts and so needs no spare bit.
template <class T>
struct montgomery {
  T m;
  T inverse = m;
  T radix_squared = 0;

  /// Leaves `from` unusable, and so needs no division.
  struct products_only {};
  WARPMOD_HD montgomery(T modulus, products_only /*tag*/) : m(modulus) {
    for (int i = 0; i < 5; ++i) inverse *= 2 - m * inverse;
  }
  explicit montgomery(T modulus) : montgomery(modulus, products_only{}) {
    radix_squared = static_cast<T>((0 - twice_t<T>{m}) % m);
  }

  /// x / 2^W. It is below m if x's high word is.
  __device__ T over_radix(twice_t<T> x) const {
    const T multiple = mul_high(static_cast<T>(x) * inverse, m);
    return high<T>(x) - multiple + (high<T>(x) < multiple ? m : 0);
  }
  __device__ T mul(T a, T b) const { return over_radix(wide(a, b)); }
  __device__ T from(u64 x) const { return mul(static_cast<T>(x), radix_squared); }
  __device__ T to(T x) const { return over_radix(x); }
};

/// Montgomery's product with no correction. With 32 bits it needs m < 2^31, adds, and keeps signed
/// values in (-m, m). With 64 bits it needs m < 2^62, and keeps values in [0, 2m).
template <class T>
struct lazy_montgomery : montgomery<T> {
  using montgomery<T>::montgomery;
  using montgomery<T>::m;
  using montgomery<T>::inverse;
  T negated_inverse = 0 - inverse;

  static bool accepts(T modulus) { return modulus >> (sizeof(T) == 4 ? 31 : 62) == 0; }

  __device__ T mul(T a, T b) const {
    if constexpr (sizeof(T) == 4) {
      // (x + q * m) / 2^32, where x = a * b and q = -x / m. From C++, the products are widened.
      asm("{ .reg .s64 x; .reg .s32 low, high, q;"
          "mul.wide.s32 x, %0, %1; mov.b64 {low, high}, x; mul.lo.s32 q, low, %2;"
          "mad.lo.cc.s32 low, q, %3, low; madc.hi.s32 %0, q, %3, high; }"
          : "+r"(a)
          : "r"(b), "r"(negated_inverse), "r"(m));
      return a;
    } else {
      const u128 x = wide(a, b);
      return high<u64>(x) - mul_high(static_cast<u64>(x) * inverse, m) + m;
    }
  }
  __device__ T to(T x) const { return this->over_radix(x + m); }
};

/// Plain words through Montgomery's form, for odd m: a second product undoes the 1 / 2^W.
template <class T>
struct montgomery_words : words<T> {
  montgomery<T> ring;

  explicit montgomery_words(T m) : ring(m) {}
  __device__ T reduce(twice_t<T> x) const { return ring.from(ring.over_radix(x)); }
  __device__ T mul(T a, T b) const { return reduce(wide(a, b)); }
};

/// Modulo 2^K - 1, the two halves of a product are added.
template <class T, int K>
struct mersenne_fold : words<T> {
  __device__ static T mul(T a, T b) {
    constexpr T m = (T{1} << K) - 1;
    const twice_t<T> x = wide(a, b << (bits<T> - K));
    const T sum = high<T>(x) + (static_cast<T>(x) >> (bits<T> - K));
    return min(sum, sum - m);
  }
};

/// Crandall's two folds modulo 2^32 - c, for c < 2^16. Values are any 32-bit words.
struct crandall_fold : words<u32> {
  u32 c;

  __device__ u32 mul(u32 a, u32 b) const {
    const u64 x = wide(a, b);
    const u64 once = wide(high<u32>(x), c) + static_cast<u32>(x);
    const u32 twice = high<u32>(once) * c + static_cast<u32>(once);
    return twice < static_cast<u32>(once) ? twice + c : twice;
  }
  __device__ u32 to(u32 x) const { return min(x, x + c); }
};

/// Shoup's product by a fixed factor.
template <class T>
struct alignas(2 * sizeof(T)) shoup {
  T w;
  T ratio;

  static shoup of(T w, T m) { return {w, static_cast<T>((twice_t<T>{w} << bits<T>) / m)}; }

  /// a * w, in [0, 2m).
  __device__ T lazy_times(T a, T negated_m) const { return a * w + mul_high(a, ratio) * negated_m; }
};

/// Appends `time(ring)` for each ring of plain words that suits m.
template <class T, class Time>
void add_word_rings(std::vector<peer>& peers, T m, Time time) {
  peers.push_back({"Moeller-Granlund", time(moeller_granlund<T>(m))});
  if constexpr (sizeof(T) == 4) peers.push_back({"Barrett", time(barrett(m))});
}

/// `time(ring)` for each peer that works on plain words.
template <class T, class Time>
std::vector<peer> word_peers(T m, Time time) {
  std::vector<peer> peers{{"compiler", time(compiler_ring<T>(m))}};
  if (m % 2 == 1) peers.push_back({"Montgomery, twice", time(montgomery_words<T>(m))});
  add_word_rings(peers, m, time);
  return peers;
}

/// `time(ring)` for each peer that may keep residues in a form of its own.
template <class T, class Time>
std::vector<peer> ring_peers(T m, Time time) {
  std::vector<peer> peers;
  if (m % 2 == 1) peers.push_back({"Montgomery", time(montgomery<T>(m))});
  if (m % 2 == 1 && lazy_montgomery<T>::accepts(m))
    peers.push_back({"lazy Montgomery", time(lazy_montgomery<T>(m))});
  add_word_rings(peers, m, time);
  return peers;
}

/// x^e for any word x, m > 1 and e > 0, `Window` bits at a time. Each thread has a column of a
/// table in shared memory, so that lanes with different digits neither diverge nor conflict.
template <int Window, class Ring, class T>
__device__ T windowed_power(const Ring& ring, T x, T e) {
  __shared__ T table[1 << Window][threads];
  const T base = ring.from(x);
  T power = base;
  table[0][threadIdx.x] = ring.from(1);
  table[1][threadIdx.x] = base;
#pragma unroll
  for (int i = 2; i < 1 << Window; ++i) table[i][threadIdx.x] = power = ring.mul(power, base);

  int place = (63 - __clzll(static_cast<i64>(e))) / Window * Window;
  power = table[e >> place][threadIdx.x];
#pragma unroll 1
  for (place -= Window; place >= 0; place -= Window) {
#pragma unroll
    for (int i = 0; i < Window; ++i) power = ring.mul(power, power);
    power = ring.mul(power, table[(e >> place) % (1 << Window)][threadIdx.x]);
  }
  return ring.to(power);
}

/// Euclid's algorithm on the compiler's division. 0 if there is no inverse.
__device__ inline u64 euclid_inverse(u64 x, u64 m) {
  u64 larger = m;
  i64 cofactor = 0;
  i64 next = 1;
  for (x %= m; x != 0;) {
    const u64 q = larger / x;
    const u64 r = larger - q * x;
    const i64 after = cofactor - static_cast<i64>(q) * next;
    larger = x, x = r, cofactor = next, next = after;
  }
  return larger != 1 ? 0 : static_cast<u64>(cofactor) + (cofactor < 0 ? m : 0);
}

/// Kaliski's binary method for odd m, taking all trailing zeros at once. 0 if there is no inverse.
__device__ inline u64 binary_inverse(u64 x, const montgomery<u64>& ring) {
  // With s = -1 if `negative` and otherwise 1: x * cb = s * b * 2^k, and x * ca = -s * a * 2^k.
  u64 a = ring.m;
  u64 b = x % ring.m;
  u64 ca = 0;
  u64 cb = 1;
  int k = 0;
  bool negative = false;
  while (b != 0) {
    const int zeros = __ffsll(static_cast<i64>(b)) - 1;
    b >>= zeros, ca <<= zeros, k += zeros;
    const bool swap = b < a;
    const u64 difference = swap ? a - b : b - a;
    const u64 sum = ca + cb;
    a = swap ? b : a, ca = swap ? cb : ca, negative ^= swap;
    b = difference, cb = sum;
  }
  if (a != 1) return 0;
  u64 scaled = negative ? ca : ring.m - ca;
  if (k >= 64) scaled = ring.over_radix(scaled), k -= 64;
  return ring.over_radix(u128{scaled} << (64 - k));
}
