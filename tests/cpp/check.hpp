// The frame of a test that runs on the host or, through NVRTC, on a device. A test defines
// run(checker&).
#ifndef WARPMOD_TESTS_CHECK_HPP
#define WARPMOD_TESTS_CHECK_HPP

#include <warpmod/warpmod.hpp>

using namespace warpmod;

using i128 = __int128_t;
using u128 = __uint128_t;

#ifdef __CUDACC__
#define TEST_FN __device__ __noinline__
#else
#define TEST_FN inline
#endif

struct checker {
  uint64_t thread = 0;
  uint64_t failed_line = 0;
  uint64_t checks = 0;
  uint64_t seed = 0;

  WARPMOD_HD void expect(bool ok, uint64_t line) {
    ++checks;
    if (!ok) failed_line = line;
  }

  /// SplitMix64.
  WARPMOD_HD uint64_t random() {
    uint64_t x = (++seed + (thread << 40)) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }

  /// Values of every bit length and either sign, often next to a power of two.
  template <class T>
  WARPMOD_HD T edgy() {
    const uint64_t dice = random();
    const uint64_t bit = dice % (8 * sizeof(T));
    const uint64_t x =
        (dice & 256) != 0 ? random() >> (63 - bit) : (uint64_t{1} << bit) + (dice >> 9) % 5 - 2;
    return static_cast<T>(dice >> 62 == 0 ? 0 - x : x);
  }

  template <class T>
  WARPMOD_HD T nonzero() {
    const T x = edgy<T>();
    return x == 0 ? T{1} : x;
  }
};

/// How many of `count` trials to run. One thread of a device's debug build is 10,000 times slower
/// than a CPU.
WARPMOD_HD constexpr int trials(int count) {
#ifdef __CUDACC_DEBUG__
  return count / 1000 + 8;
#else
  return count;
#endif
}

/// What batch inverses are held against. It is not inlined, so that they compile quickly.
template <class Word>
TEST_FN Word inverse_alone(Word x, Word m) {
  return fast_modulus<Word>(m).inverse(x).value;
}

#define CHECK(...) check.expect((__VA_ARGS__), __LINE__)

TEST_FN void run(checker& check);

// NOLINTBEGIN(misc-definitions-in-headers): a test is one translation unit.
#ifdef __CUDACC__
/// Leaves the line of a failed check in report[0], and the number of checks in report[1].
extern "C" __global__ void run_checks(unsigned long long* report) {
  checker check{uint64_t{blockIdx.x} * blockDim.x + threadIdx.x};
  run(check);
  atomicMax(&report[0], check.failed_line);
  atomicAdd(&report[1], check.checks);
}
#else
int main() {
  checker check;
  run(check);
  if (check.failed_line == 0 && check.checks > 0) return 0;
  static_cast<void>(std::fprintf(stderr, "line %d failed\n", static_cast<int>(check.failed_line)));
  return 1;
}
#endif
// NOLINTEND(misc-definitions-in-headers)

#endif
