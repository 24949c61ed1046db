// Residue number systems: base conversion beside a 128-bit sum and a copy, and long numbers.
#include "harness.cuh"

using namespace warpmod;

struct shape {
  int bits;
  u32 sources;
  u32 targets;
  u32 points;
  u32 polynomials;
};

/// Device memory that lives until the program ends.
template <class T>
T* on_device(const std::vector<T>& values) {
  void* memory = nullptr;
  ok(cudaMalloc(&memory, values.size() * sizeof(T)));
  ok(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return static_cast<T*>(memory);
}

template <class T>
T* random_residues(const std::vector<u64>& q, const shape& s) {
  std::vector<T> x(u64{s.polynomials} * q.size() * s.points);
  for (u64 i = 0; i < x.size(); ++i) x[i] = static_cast<T>(mix(i) % q[i / s.points % q.size()]);
  return on_device(x);
}

/// The peer's constants: Shoup's for the sources, and Barrett's for the targets.
template <class T>
struct sum_tables {
  struct source {
    T modulus, inverse, ratio;
  };
  struct target {
    u64 modulus, ratio_low, ratio_high;  ///< The ratio is 2^128 / modulus.
  };
  const source* sources;
  const target* targets;
  const T* weights;

  sum_tables(const std::vector<u64>& q, const std::vector<u64>& p) {
    const auto cofactor = [&](u64 i, u64 modulus) {
      u128 product = 1;
      for (const u64 other : q) product = other == q[i] ? product : product * other % modulus;
      return static_cast<T>(product);
    };
    std::vector<source> from;
    std::vector<target> to;
    std::vector<T> matrix;
    for (u64 i = 0; i < q.size(); ++i) {
      const T inverse = fast_modulus<T>(q[i]).inverse(cofactor(i, q[i])).value;
      const auto ratio = static_cast<T>((u128{inverse} << 8 * sizeof(T)) / q[i]);
      from.push_back({static_cast<T>(q[i]), inverse, ratio});
    }
    for (const u64 modulus : p) {
      const u128 ratio = ~u128{0} / modulus;
      to.push_back({modulus, static_cast<u64>(ratio), static_cast<u64>(ratio >> 64)});
      for (u64 i = 0; i < q.size(); ++i) matrix.push_back(cofactor(i, modulus));
    }
    sources = on_device(from), targets = on_device(to), weights = on_device(matrix);
  }
};

/// What FHE libraries do, with the basis's size known to the compiler. A thread takes a point. It
/// needs moduli below 2^(W - 1), and sums that fit 128 bits.
template <class T, u32 Sources>
__global__ void convert_by_sums(sum_tables<T> tables, shape s, const T* input, T* output) {
  const u64 point = thread_id();
  T scaled[Sources];
#pragma unroll
  for (u32 i = 0; i < Sources; ++i) {
    const auto [q, inverse, ratio] = tables.sources[i];
    const T x = input[(u64{blockIdx.y} * Sources + i) * s.points + point];
    const T r = x * inverse - detail::mul_high(x, ratio) * q;
    scaled[i] = r >= q ? r - q : r;
  }
  for (u32 j = 0; j < s.targets; ++j) {
    u128 sum = 0;
#pragma unroll
    for (u32 i = 0; i < Sources; ++i) sum += u128{scaled[i]} * tables.weights[j * Sources + i];
    const auto [p, ratio_low, ratio_high] = tables.targets[j];
    const auto low = static_cast<u64>(sum);
    const auto high = static_cast<u64>(sum >> 64);
    const u128 middle =
        u128{low} * ratio_high + u128{high} * ratio_low + __umul64hi(low, ratio_low);
    const u64 r = low - (high * ratio_high + static_cast<u64>(middle >> 64)) * p;
    output[(u64{blockIdx.y} * s.targets + j) * s.points + point] =
        static_cast<T>(r >= p ? r - p : r);
  }
}

template <class T>
u64 digest_of(const T* words, u64 count) {
  return digest(count, [=] __device__(u64 i) { return u64{words[i]}; });
}

/// The time of one launch among several in a row, with the checksum of what it leaves in `output`.
template <class T, class Launch>
timing time_of(T* output, u64 count, Launch launch) {
  constexpr int repeats = 10;
  ok(cudaMemset(output, 0, count * sizeof(T)));
  timing time = measure(repeats, [&] {
    for (int i = 0; i < repeats; ++i) launch();
  });
  time.sum = digest_of(output, count);
  return time;
}

double microseconds(const timing& time) { return 1e-3 / time.rate; }

/// A copy that reads and writes `bytes` in all.
timing copy_of(u64 bytes) {
  auto* memory = on_device(std::vector<uint8_t>(bytes));
  const timing time = time_of(memory, 1, [&] {
    ok(cudaMemcpyAsync(memory, memory + bytes / 2, bytes / 2, cudaMemcpyDeviceToDevice));
  });
  ok(cudaFree(memory));
  return time;
}

std::string describe(const shape& s, const std::string& moduli) {
  using std::to_string;
  return moduli + " " + to_string(s.bits) + "-bit primes, " + to_string(s.polynomials) + " x " +
         to_string(s.points);
}

template <class T, u32 Sources>
void conversion(int bits, u32 targets, u32 polynomials = 8) {
  const shape s{bits, Sources, targets, 65536, polynomials};
  const auto primes = ntt_primes(bits, s.points, Sources + targets);
  const std::vector<u64> q(primes.begin(), primes.begin() + Sources);
  const std::vector<u64> p(primes.begin() + Sources, primes.end());
  const u64 numbers = u64{polynomials} * s.points;
  const T* input = random_residues<T>(q, s);
  T* output = on_device(std::vector<T>(numbers * targets));

  const device_rns_conversion<T> plan(q, p);
  const timing ours = time_of(output, numbers * targets,
                              [&] { ok(plan.convert(input, output, s.points, polynomials)); });
  const sum_tables<T> tables(q, p);
  const timing sums = time_of(output, numbers * targets, [&] {
    convert_by_sums<T, Sources>
        <<<dim3(s.points / 256, polynomials), 256>>>(tables, s, input, output);
  });
  const auto name = describe(s, std::to_string(Sources) + " to " + std::to_string(targets));
  const char* verdict = check(name, {"the 128-bit sum", sums}, ours) ? "" : " (FAILED)";
  std::printf("| %s%s | %.1f | %.1f | %.1f | %.2fx |\n", name.c_str(), verdict, microseconds(ours),
              microseconds(sums), microseconds(copy_of(numbers * primes.size() * sizeof(T))),
              ours.rate / sums.rate);
}

template <class T>
void round_trip(int bits, u32 count) {
  const shape s{bits, count, count, 65536, 8};
  const device_rns_basis<T> basis(ntt_primes(bits, s.points, count));
  const u64 numbers = u64{s.polynomials} * s.points;
  T* residues = random_residues<T>(basis.moduli(), s);
  const u64 words = numbers * basis.limb_count();
  u64* limbs = on_device(std::vector<u64>(words));

  const timing before{0, digest_of(residues, numbers * count)};
  const timing composing =
      time_of(limbs, words, [&] { ok(basis.compose(residues, limbs, s.points, s.polynomials)); });
  const timing decomposing = time_of(residues, numbers * count, [&] {
    ok(basis.decompose(limbs, residues, s.points, s.polynomials));
  });
  const auto name = describe(s, std::to_string(count));
  const char* verdict = check(name, {"the round trip", decomposing}, before) ? "" : " (FAILED)";
  std::printf("| %s%s | %.1f | %.1f | %.1f |\n", name.c_str(), verdict, microseconds(decomposing),
              microseconds(composing),
              microseconds(copy_of(words * sizeof(u64) + numbers * count * sizeof(T))));
}

int main() {
  std::printf("\n| Base conversion | Either method, us | 128-bit sum, us | Copy, us | Ratio |\n");
  std::printf("| --- | --- | --- | --- | --- |\n");
  conversion<u64, 24>(60, 24);
  conversion<u64, 24>(60, 24, 1);
  conversion<u64, 4>(60, 28);
  conversion<u64, 12>(50, 3);
  conversion<u64, 48>(60, 48);
  conversion<u32, 24>(31, 24);
  conversion<u32, 12>(31, 48);

  std::printf("\n| Long numbers and residues | To residues, us | From residues, us | Copy, us |\n");
  std::printf("| --- | --- | --- | --- |\n");
  round_trip<u64>(60, 24);
  round_trip<u64>(60, 4);
  round_trip<u32>(31, 24);
  return exit_status;
}
