// Products of matrices, beside cuBLAS's FP64 product of their pieces, and beside a loop of `dot`.
#include <dlfcn.h>

#include <array>

#include "harness.cuh"

using namespace warpmod;

/// cuBLAS is loaded at run time, so that building this does not need its 400 MB.
class cublas {
 public:
  cublas() { call("cublasCreate_v2", &handle_); }

  /// c = a * b, where b is given by its columns. cuBLAS sees each matrix transposed.
  void gemm(cudaDataType in, const void* a, const void* b, void* c, int rows, int inner,
            int columns) const {
    constexpr int transposed = 1;
    constexpr int in_doubles = 70;
    constexpr int in_integers = 72;
    const bool is_fp64 = in == CUDA_R_64F;
    const double reals[] = {1, 0};
    const int integers[] = {1, 0};
    const auto scalar = [&](int i) -> const void* {
      return is_fp64 ? static_cast<const void*>(reals + i) : integers + i;
    };
    call("cublasGemmEx", handle_, transposed, 0, columns, rows, inner, scalar(0), b, in, inner, a,
         in, inner, scalar(1), c, is_fp64 ? CUDA_R_64F : CUDA_R_32I, columns,
         is_fp64 ? in_doubles : in_integers, -1);
  }

 private:
  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const {
    void* const address = library_ != nullptr ? dlsym(library_, name) : nullptr;
    if (address != nullptr && reinterpret_cast<int (*)(Arguments...)>(address)(arguments...) == 0)
      return;
    std::printf("%s failed; is libcublas.so.13 on the library search path?\n", name);
    std::exit(1);
  }

  void* library_ = dlopen("libcublas.so.13", RTLD_NOW);
  void* handle_ = nullptr;
};

template <class T>
std::shared_ptr<T> allocate(u64 count) {
  T* memory = nullptr;
  ok(cudaMalloc(&memory, count * sizeof(T)));
  return {memory, cudaFree};
}

template <class F>
__global__ void each(u64 count, F f) {
  if (thread_id() < count) f(thread_id());
}
template <class F>
void for_each(u64 count, F f) {
  each<<<(count + threads - 1) / threads, threads>>>(count, f);
}

/// How the FP64 peer cuts words, so that no sum passes 2^53. A b that stays whole is centred.
struct pieces {
  int of_a;
  int of_b;
  int bits;

  static pieces suiting(u64 m, int inner) {
    const int width = detail::bit_width(m - 1);
    const int room = 53 - detail::bit_width(static_cast<u64>(inner - 1));
    const int spare = room - (width - 1);
    const int both = (width + room / 2 - 1) / (room / 2);
    if (spare > 0 && (width + spare - 1) / spare <= both * both)
      return {(width + spare - 1) / spare, 1, spare};
    return {both, both, room / 2};
  }
};

template <class T>
timing by_doubles(const cublas& blas, u64 modulus, const T* a, const T* b, T* c, int rows,
                  int inner, int columns) {
  const fast_modulus<u64> m(modulus);
  const pieces cut = pieces::suiting(modulus, inner);
  const u64 a_size = u64{1} * rows * inner;
  const u64 b_size = u64{1} * inner * columns;
  const u64 c_size = u64{1} * rows * columns;
  const auto memory =
      allocate<double>(cut.of_a * a_size + cut.of_b * b_size + cut.of_a * cut.of_b * c_size);
  double* const x = memory.get();
  double* const y = x + cut.of_a * a_size;
  double* const z = y + cut.of_b * b_size;
  const u64 mask = (u64{1} << cut.bits) - 1;
  const auto split_a = [=] __device__(u64 i) {
    for (int k = 0; k < cut.of_a; ++k)
      x[k * a_size + i] = static_cast<double>(u64{a[i]} >> k * cut.bits & mask);
  };
  // Each run of four terms is one sector of doubles, so this transposes at nearly a copy's rate.
  const auto split_b = [=] __device__(u64 i) {
    const u64 column = i / 4 % columns;
    const u64 term = i / 4 / columns * 4 + i % 4;
    const u64 word = b[term * columns + column];
    const auto centred = static_cast<i64>(word - (word > modulus / 2 ? modulus : 0));
    for (int k = 0; k < cut.of_b; ++k) {
      y[k * b_size + column * inner + term] = static_cast<double>(
          cut.of_b == 1 ? centred : static_cast<i64>(word >> k * cut.bits & mask));
    }
  };
  const auto join = [=] __device__(u64 i) {
    u64 sum = 0;
    for (int place = cut.of_a + cut.of_b - 2; place >= 0; --place) {
      __int128_t part = __int128_t{sum} << cut.bits;
      for (int k = max(place - cut.of_b + 1, 0); k <= min(place, cut.of_a - 1); ++k)
        part += static_cast<i64>(
            z[((k * rows + i / columns) * cut.of_b + place - k) * columns + i % columns]);
      sum = m.reduce(part);
    }
    c[i] = static_cast<T>(sum);
  };
  return measure(1, [&] {
    for_each(a_size, split_a);
    for_each(b_size, split_b);
    blas.gemm(CUDA_R_64F, x, y, z, cut.of_a * rows, inner, cut.of_b * columns);
    for_each(c_size, join);
  });
}

template <class T>
timing by_dots(u64 modulus, const T* a, const T* b, T* c, int rows, int inner, int columns) {
  const fast_modulus<detail::word_t<T>> m(modulus);
  const auto entry = [=] __device__(u64 i) {
    c[i] = static_cast<T>(m.dot(a + i / columns * inner, strided{b + i % columns, columns}, inner));
  };
  return measure(1, [&] { for_each(u64{1} * rows * columns, entry); });
}

double milliseconds(const timing& time) { return 1e-6 / time.rate; }

/// The inner length is a multiple of 4.
template <class T>
void product(const cublas& blas, u64 modulus, int rows, int inner, int columns) {
  using std::to_string;
  const std::string name = to_string(rows) + " x " + to_string(inner) + " x " + to_string(columns) +
                           ", " + to_string(detail::bit_width(modulus)) + "-bit m";
  const u64 factors = u64{1} * inner * (rows + columns);
  const u64 entries = u64{1} * rows * columns;
  const auto memory = allocate<T>(factors + entries);
  T* const a = memory.get();
  T* const b = a + u64{1} * rows * inner;
  T* const c = a + factors;
  for_each(factors, [=] __device__(u64 i) { a[i] = static_cast<T>(mix(i) % modulus); });
  const auto word_of_c = [=] __device__(u64 i) { return u64{c[i]}; };
  const auto with_sum = [&](timing time) {
    time.sum = digest(entries, word_of_c);
    ok(cudaMemset(c, 0, entries * sizeof(T)));
    return time;
  };

  const fast_modulus<u64> m(modulus);
  const timing ours =
      with_sum(measure(1, [&] { device_matmul(m, a, b, c, rows, inner, columns); }));
  const device_prepared_matrix<T> w(m, factor_side::right, b, inner, columns);
  const timing prepared =
      with_sum(measure(1, [&] { device_matmul(m, a, w, c, rows, inner, columns); }));
  const std::vector<peer> peers{
      {"FP64 GEMM", with_sum(by_doubles(blas, modulus, a, b, c, rows, inner, columns))},
      {"`dot`", with_sum(by_dots(modulus, a, b, c, rows, inner, columns))}};
  const peer& best = fastest_of(peers);
  std::printf("| %s%s | %.3g | %.3g | %s: %.3g | %.2fx |", name.c_str(),
              check(name, {ours, prepared}, peers) ? "" : " (FAILED)", milliseconds(ours),
              milliseconds(prepared), best.name, milliseconds(best.time),
              ours.rate / best.time.rate);
  if (rows % 16 == 0 && inner % 16 == 0 && columns % 16 == 0) {
    const auto sums = allocate<int>(entries);
    const timing bytes =
        measure(1, [&] { blas.gemm(CUDA_R_8I, a, b, sums.get(), rows, inner, columns); });
    std::printf(" %.3g", milliseconds(bytes));
  }
  std::printf(" |\n");
}

int main() {
  const cublas blas;
  constexpr u64 m60 = 1152921504606584833;
  std::printf(
      "\n| `device_matmul`, ms | Ours | b prepared | Best peer | Ratio | One int8 GEMM |\n");
  std::printf("| --- | --- | --- | --- | --- | --- |\n");
  for (const auto& [rows, inner, columns] : std::vector<std::array<int, 3>>{{4096, 4096, 4096},
                                                                            {1000, 1000, 1000},
                                                                            {256, 256, 256},
                                                                            {4096, 64, 4096},
                                                                            {128, 131072, 128},
                                                                            {16, 8192, 8192},
                                                                            {8192, 8192, 1}}) {
    if (rows == inner) product<uint16_t>(blas, 65521, rows, inner, columns);
    product<u32>(blas, 2013265921, rows, inner, columns);
    product<u64>(blas, m60, rows, inner, columns);
  }
  return exit_status;
}
