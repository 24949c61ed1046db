// The slowest corner: every type, with awkward divisors and moduli, beside the best peer for each.
// Then the latency of one dependent operation.
#include "dividers.cuh"
#include "products.cuh"
#include "textbook.cuh"

using namespace warpmod;

struct contest {
  std::string name;
  methods ours;
  std::vector<peer> peers;
};

/// Checks `run(value)` at seven values, and prints the row at which each method does worst.
template <class T, class Run>
void worst(const std::string& name, T least, Run run) {
  constexpr T most = std::numeric_limits<T>::max();
  std::vector<contest> all;
  for (const T value :
       {least, T{2}, T{6}, T{most / 3}, T{most / 2 + 1}, most, static_cast<T>(-2)}) {
    auto [ours, peers] = run(opaque(value));
    ours.fp64.kernel.clear();
    all.push_back({name + " " + std::to_string(value), ours, peers});
    check(all.back().name, ours, peers);
  }
  const auto worst_for = [&](timing methods::* method) {
    const auto ratio = [&](const contest& c) {
      return (c.ours.*method).rate / fastest_of(c.peers).time.rate;
    };
    return std::min_element(all.begin(), all.end(), [&](const contest& a, const contest& b) {
      return ratio(a) < ratio(b);
    });
  };
  const auto first = worst_for(&methods::fp64);
  const auto second = worst_for(&methods::integer);
  row(first->name, first->ours, first->peers);
  if (second != first) row(second->name, second->ours, second->peers);
}

constexpr int steps = 64;

template <class T>
using word_for = std::conditional_t<sizeof(T) == 8, u64, u32>;

/// Peers divide 8 and 16-bit types as i32.
template <class T>
using promoted = decltype(+T{});

template <class T>
using cccl_with_one = cuda::fast_mod_div<T>;

template <class T, class D>
timing their_divisions(D d) {
  return unary(
      ~word_for<T>{0},
      [=] __device__(word_for<T> word) {
        const promoted<T> n = +static_cast<T>(word);
        return static_cast<word_for<T>>(n / d) + static_cast<word_for<T>>(n % d);
      },
      steps);
}

template <class T>
std::pair<methods, std::vector<peer>> divisions(T plain) {
  using word = word_for<T>;
  const fast_mod_div<T> d(plain);
  const auto f = [=] __device__(word n, auto method) {
    const auto [q, r] = div(static_cast<T>(n), d, method);
    return static_cast<word>(q) + static_cast<word>(r);
  };
  const methods ours = unary_both(~word{0}, f, steps);
  const auto time = [](auto divider) { return their_divisions<T>(divider); };
  if constexpr (std::is_signed_v<T>) {
    return {ours, signed_dividers<cccl_with_one>(+plain, time)};
  } else {
    return {ours, dividers<cccl_with_one>(+plain, time)};
  }
}

template <class T, class Ring>
timing their_multiply_adds(Ring ring) {
  return unary(~T{0}, [=] __device__(T x) { return ring.reduce(wide(x, ~x) + x); }, steps);
}

template <class T>
std::pair<methods, std::vector<peer>> multiply_adds(T plain) {
  const fast_modulus<T> m(plain);
  const auto ours = [=] __device__(T x, auto method) { return m.mul_add(x, ~x, x, method); };
  return {unary_both(~T{0}, ours, steps),
          word_peers(plain, [](auto ring) { return their_multiply_adds<T>(ring); })};
}

template <class T>
void one_type(const std::string& type) {
  worst<T>(type + " `div` by", 1, divisions<T>);
  // From 3, since modulo 1 every result is 0.
  if constexpr (std::is_unsigned_v<T> && sizeof(T) >= 4)
    worst<T>(type + " `mul_add`, unreduced, modulo", 3, multiply_adds<T>);
}

// Latency is timed on one warp, so it is one over the rate.
constexpr int links = 1 << 16;

template <class T, class F>
__global__ void dependent(F f, T salt) {
  const T first = f(static_cast<T>(mix(threadIdx.x)));  // Quotients soon forget their start.
  T x = first;
#pragma unroll 16
  for (int i = 0; i < links; ++i) x = f(x) ^ salt;
  publish(u64{first} + x);
}

template <class T, class F>
timing waiting(F f) {
  const auto launch = [](auto g) { dependent<<<1, 32>>>(g, static_cast<T>(mix(1))); };
  timing time = measure(links, [&] { launch(f); });
  time.idle_sum = checksum_of([&] { launch(always_zero{}); });
  return time;
}

template <class T, class D>
timing their_quotients(D d) {
  return waiting<T>([=] __device__(T n) { return n / d; });
}

template <class T, class Ring>
timing their_squares(Ring ring) {
  return waiting<T>([=] __device__(T n) { return ring.reduce(wide(n, n)); });
}

template <class T>
void latencies(const std::string& type) {
  const T plain = opaque(T{1000003});
  const fast_mod_div<T> d(plain);
  const fast_modulus<T> m(plain);
  const auto time = [](auto f) { return waiting<T>(f); };
  const auto quotient = [=] __device__(T n, auto method) { return div(n, d, method).first; };
  row(type + " `/`", both(quotient, time),
      dividers(plain, [](auto divider) { return their_quotients<T>(divider); }));
  const auto newton = [] __device__(T n, auto method) {
    return newton_div(n, n >> 9 | 1, method).first;
  };
  row(type + " `/`, no set-up", both(newton, time),
      {{"compiler", time([] __device__(T n) { return n / (n >> 9 | 1); })}});
  const auto square = [=] __device__(T n, auto method) { return m.mul(n, n, method); };
  row(type + " `mul`, unreduced", both(square, time),
      word_peers(plain, [](auto ring) { return their_squares<T>(ring); }));
}

template <class Ring>
__global__ void squaring(Ring ring) {
  auto x = ring.from(threadIdx.x + 2);
#pragma unroll 16
  for (int i = 0; i < links; ++i) x = ring.mul(x, x);
  publish(ring.to(x));
}

/// The rings that the guide recommends with and without fast FP64.
template <class T>
void residue_latency(const char* name, T m) {
  const auto time = [](auto ring) { return measure(links, [&] { squaring<<<1, 32>>>(ring); }); };
  row(name,
      {time(fp64_ring<T>(m)),
       time(with_method<montgomery_ring<T>, integer_t>{montgomery_ring<T>(m)})},
      ring_peers(m, time));
}

int main() {
  heading("The worst of seven divisors");
  one_type<uint8_t>("u8");
  one_type<int16_t>("i16");
  one_type<u32>("u32");
  one_type<i32>("i32");
  one_type<u64>("u64");
  one_type<i64>("i64");
  heading("One dependent chain");
  latencies<u32>("u32");
  latencies<u64>("u64");
  residue_latency<u32>("product of residues, 31-bit m", opaque(2147483629U));
  residue_latency<u64>("product of residues, 50-bit m", opaque(1125899906842597U));
  return exit_status;
}
