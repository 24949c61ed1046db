// The device's residue number systems agree with the host's. It needs a GPU.
#include <algorithm>
#include <random>

#include <warpmod/warpmod.hpp>

#include "../../examples/common.cuh"

using namespace warpmod;

/// Coprime moduli of every size, after the largest word and an even one.
template <class T>
std::vector<T> some_basis(size_t count, std::mt19937_64& random) {
  std::vector<T> moduli;
  for (T q = ~T{0}; moduli.size() < count;) {
    const auto is_coprime = [&](T other) { return gcd(q, other) == 1; };
    if (q != 0 && std::all_of(moduli.begin(), moduli.end(), is_coprime)) moduli.push_back(q);
    q = static_cast<T>(random()) >> (random() % 2 * random() % (8 * sizeof(T)));
    if (moduli.size() == 1) q &= ~T{1};
  }
  return moduli;
}

/// Runs both sides on any words, a quarter of them all ones, and compares.
template <class In, class Out, class Host, class Device>
void compare(size_t inputs, size_t outputs, std::mt19937_64& random, Host host, Device device) {
  In* input = managed<In>(inputs + 1);
  Out* output = managed<Out>(outputs + 1);
  std::generate_n(input, inputs, [&] { return random() % 4 == 0 ? ~In{0} : In(random()); });
  std::vector<Out> expected(outputs + 1);
  host(input, expected.data());
  check(device(input, output));
  check(cudaDeviceSynchronize());
  require(std::equal(expected.begin(), expected.end(), output), "the device agrees with the host");
  check(cudaFree(input));
  check(cudaFree(output));
}

template <class T>
void agree(size_t sources, size_t targets, size_t points, cudaStream_t stream) {
  std::mt19937_64 random(sources + targets + points);
  const auto q = some_basis<T>(sources, random);
  const auto p = some_basis<T>(targets, random);
  constexpr size_t polynomials = 3;
  const size_t numbers = polynomials * points;

  const rns_conversion<T> conversion(q, p);
  const device_rns_conversion<T> device_conversion(q, p, stream);
  compare<T, T>(
      numbers * sources, numbers * targets, random,
      [&](T* x, T* y) { conversion.convert(x, y, points, polynomials); },
      [&](T* x, T* y) { return device_conversion.convert(x, y, points, polynomials, stream); });

  const rns_basis<T> basis(q);
  const device_rns_basis<T> device_basis(q, stream);
  const size_t limbs = numbers * device_basis.limb_count();
  compare<uint64_t, T>(
      limbs, numbers * sources, random,
      [&](uint64_t* x, T* y) { basis.decompose(x, y, points, polynomials); },
      [&](uint64_t* x, T* y) { return device_basis.decompose(x, y, points, polynomials, stream); });
  for (const size_t length : {size_t{0}, size_t{1}, size_t{basis.limb_count()} * 2 + 1}) {
    compare<uint64_t, T>(
        numbers * length, numbers * sources, random,
        [&](uint64_t* x, T* y) { basis.decompose(x, length, y, points, polynomials); },
        [&](uint64_t* x, T* y) {
          return device_basis.decompose(x, length, y, points, polynomials, stream);
        });
  }
  compare<T, uint64_t>(
      numbers * sources, limbs, random,
      [&](T* x, uint64_t* y) { basis.compose(x, y, points, polynomials); },
      [&](T* x, uint64_t* y) { return device_basis.compose(x, y, points, polynomials, stream); });
}

int main() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  // Either side of a step, a group, a chunk and a tile.
  const size_t shapes[][3] = {{1, 1, 1},     {3, 5, 0},     {4, 4, 32},  {5, 3, 33},
                              {24, 24, 300}, {32, 9, 31},   {33, 2, 9},  {64, 7, 129},
                              {65, 1, 8},    {150, 70, 40}, {1024, 6, 5}};
  for (const auto& [sources, targets, points] : shapes) {
    agree<uint32_t>(sources, targets, points, nullptr);
    agree<uint64_t>(sources, targets, points, stream);
  }
  std::printf("device rns: ok\n");
}
