// No slow corner: every type, with awkward divisors and moduli, beside the compiler's own `/` and
// `%`. A row shows the case with the worst ratio. Then the latency of one dependent operation.
#include "products.cuh"

using namespace warpmod;

/// Prints the row of the value at which `pair(value)`, our timing and the compiler's, does worst.
template <class T, class Pair>
void worst(const std::string& name, T least, Pair pair) {
  constexpr T most = std::numeric_limits<T>::max();
  std::pair<timing, timing> found{{1, 0}, {0, 0}};
  for (const T value :
       {least, T{2}, T{6}, T{most / 3}, T{most / 2 + 1}, most, static_cast<T>(-2)}) {
    const std::pair<timing, timing> times = pair(opaque(value));
    const bool is_worse =
        times.first.rate * found.second.rate <= found.first.rate * times.second.rate;
    if (is_worse || times.first.sum != times.second.sum) found = times;
    if (found.first.sum != found.second.sum) break;
  }
  found.first.kernel.clear();
  row(name, found.first, {{"compiler", found.second}});
}

template <class T, class Method>
std::pair<timing, timing> divisions(T plain, Method method) {
  using word = detail::word_t<T>;
  const fast_mod_div<T> d(plain);
  const auto ours = [=] __device__(word n) -> word {
    const auto [q, r] = div(static_cast<T>(n), d, method);
    return static_cast<word>(q) + static_cast<word>(r);
  };
  const auto theirs = [=] __device__(word n) -> word {
    return static_cast<word>(static_cast<T>(n) / plain) +
           static_cast<word>(static_cast<T>(n) % plain);
  };
  return {unary(~word{0}, ours, 64), unary(~word{0}, theirs, 64)};
}

template <class T, class Method>
std::pair<timing, timing> multiply_adds(T plain, Method method) {
  const fast_modulus<T> m(plain);
  return {unary(
              ~T{0}, [=] __device__(T x) { return m.mul_add(x, ~x, x, method); }, 32),
          unary(
              ~T{0},
              [=] __device__(T x) {
                return static_cast<T>((twice_t<T>{x} * static_cast<T>(~x) + x) % plain);
              },
              32)};
}

template <class T, class Method>
void one_type(const std::string& type, Method method) {
  const std::string suffix = Method::uses_fp64 ? "" : ", integer method";
  worst<T>(type + " `div`" + suffix, 1, [=](T d) { return divisions(d, method); });
  if constexpr (std::is_unsigned_v<T> && sizeof(T) >= 4) {
    // From 3, since modulo 1 every result is 0.
    worst<T>(type + " `mul_add`, unreduced" + suffix, 3,
             [=](T m) { return multiply_adds(m, method); });
  }
}

template <class Method>
void every_type(Method method) {
  one_type<uint8_t>("u8", method);
  one_type<int16_t>("i16", method);
  one_type<u32>("u32", method);
  one_type<i32>("i32", method);
  one_type<u64>("u64", method);
  one_type<i64>("i64", method);
}

constexpr int links = 1 << 16;

template <class T, class F>
__global__ void dependent(F f, T salt) {
  const T first = f(static_cast<T>(mix(threadIdx.x)));  // Quotients soon forget their start.
  T x = first;
#pragma unroll 16
  for (int i = 0; i < links; ++i) x = f(x) ^ salt;
  publish(u64{first} + x);
}

/// One warp, so the rate is one over the latency.
template <class T, class F>
timing waiting(F f) {
  const auto launch = [](auto g) { dependent<<<1, 32>>>(g, static_cast<T>(mix(1))); };
  timing time = measure(links, [&] { launch(f); });
  time.idle_sum = checksum_of([&] { launch(always_zero{}); });
  return time;
}

template <class T, class Ours, class Theirs>
void latency(const char* name, Ours ours, Theirs theirs) {
  row(name, waiting<T>(ours), {{"compiler", waiting<T>(theirs)}});
}

template <class T>
void latencies(const std::string& type) {
  const T plain = opaque(T{1000003});
  const fast_mod_div<T> d(plain);
  const fast_modulus<T> m(plain);
  latency<T>((type + " `/`").c_str(), [=] __device__(T n) { return n / d; },
             [=] __device__(T n) { return n / plain; });
  latency<T>((type + " `/`, no set-up").c_str(),
             [=] __device__(T n) { return newton_div(n, n >> 9 | 1).first; },
             [=] __device__(T n) { return n / (n >> 9 | 1); });
  latency<T>((type + " `mul`").c_str(), [=] __device__(T n) { return m.mul(n, n); },
             [=] __device__(T n) { return static_cast<T>(twice_t<T>{n} * n % plain); });
}

int main() {
  heading("The worst of seven divisors");
  every_type(fp64);
  every_type(integer);
  heading("One dependent chain");
  latencies<u32>("u32");
  latencies<u64>("u64");
  return exit_status;
}
