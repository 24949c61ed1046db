// Modular products and powers, beside textbook methods and sppark.
#include "textbook.cuh"
// This one comes last.
#include "sppark.cuh"

using namespace warpmod;

/// `products`, for any ring modulo m.
auto products_modulo(u64 m) {
  return [m](auto ring) { return products(ring, m); };
}

template <class T>
std::vector<peer> product_peers(T m) {
  return ring_peers(m, products_modulo(m));
}

/// The rings that the guide recommends with and without fast FP64.
template <class T>
methods small_residues(T m) {
  return {products(fp64_ring<T>(m), m), ring_products(montgomery_ring<T>(m)).integer};
}

/// The rings that `with_best_ring` gives.
methods best_residues(u32 m) {
  return both([&](auto method) {
    return fast_modulus<u32>(m).with_best_ring(method, [&](auto ring) {
      return products(with_method<decltype(ring), decltype(method)>{ring}, m);
    });
  });
}

/// For a ring with one algorithm.
template <class Ring>
methods residues(Ring ring) {
  return same(products(ring, ring.modulus()));
}

/// A ring whose "product" is the second operand times a fixed factor.
template <class T>
struct their_fixed : words<T> {
  shoup<T> w;
  T negated_m;
  __device__ T mul(T /*a*/, T b) const {
    const T lazy = w.lazy_times(b, negated_m);
    return min(lazy, lazy + negated_m);
  }
};

template <class T>
void fixed(const char* name, T m, T w) {
  const shoup_ring<T> ring(m);
  row(name, products_by(ring, ring.multiplier(w)),
      {{"Shoup", products(their_fixed<T>{{}, shoup<T>::of(w, m), 0 - m}, m)}});
}

template <class T, class Method>
struct our_words : fast_modulus<T> {
  __device__ T mul(T a, T b) const { return fast_modulus<T>::mul(a, b, Method{}); }
};

template <class T>
void plain_products(const char* name, T m) {
  const auto ours = [&](auto method) {
    return products(our_words<T, decltype(method)>{fast_modulus<T>(m)}, m);
  };
  row(name, both(ours), word_peers(m, products_modulo(m)));
}

/// A full-width exponent, which differs from lane to lane.
template <class T>
__device__ T exponent_for(T x) {
  return x * 0x9e3779b1 | T{1} << (bits<T> - 1);
}

template <class T, int Window, class Ring>
timing windowed_powers(Ring ring) {
  return heavy<T>([=] __device__(T x) { return windowed_power<Window>(ring, x, exponent_for(x)); });
}

/// Each peer gets the window that suits it best.
template <class T>
void powers(const std::string& name, T m) {
  const fast_modulus<T> modulus(m);
  const auto ours = [=] __device__(T x, auto method) {
    return modulus.pow(x, exponent_for(x), method);
  };
  const auto theirs = [](auto ring) {
    return std::max(
        {windowed_powers<T, 2>(ring), windowed_powers<T, 3>(ring), windowed_powers<T, 4>(ring)},
        [](const timing& a, const timing& b) { return a.rate < b.rate; });
  };
  row("`pow`, " + name, both(ours, [](auto f) { return heavy<T>(f); }), ring_peers(m, theirs));
}

/// For a prime m below 2^62.
void inverses(const char* name, u64 m) {
  const fast_modulus<u64> modulus(m);
  const lazy_montgomery<u64> ring(m);
  const auto ours = [=] __device__(u64 x, auto method) { return modulus.inverse(x, method).value; };
  const auto euclid = [=] __device__(u64 x) { return euclid_inverse(x, m); };
  const auto binary = [=] __device__(u64 x) { return binary_inverse(x, ring); };
  const auto fermat = [=] __device__(u64 x) { return windowed_power<3>(ring, x, m - 2); };
  row(name, both(ours, [](auto f) { return heavy<u64>(f); }),
      {{"Euclid with `/`", heavy<u64>(euclid)},
       {"binary Euclid", heavy<u64>(binary)},
       {"Fermat", heavy<u64>(fermat)}});
}

int main() {
  const u32 m31 = opaque(2013265921U);
  const u32 m32 = opaque(4294967291U);
  const u32 paired = opaque(4000000007U);
  const u64 m50 = opaque(1125899906842597U);
  const u64 m60 = opaque(1152921504606584833U);
  const u64 m64 = opaque(18446744073709551557U);
  const u32 p31 = opaque(warpmod::mersenne31::modulus());
  const u64 p61 = opaque(mersenne61::modulus());
  const u32 m209 = opaque(mrg_m1::modulus());

  heading("Modular products");
  row("`with_best_ring`, 31-bit m", best_residues(m31), product_peers(m31));
  row("`with_best_ring`, 32-bit m", best_residues(paired), product_peers(paired));
  row("residues, run-time 31-bit m", small_residues(m31),
      product_peers(m31) + peer{"sppark BabyBear", sppark_baby_bear()});
  row("residues, any odd 32-bit m", ring_products(montgomery_ring<u32>(m32)), product_peers(m32));
  fixed<u32>("fixed multiplier, 31-bit m", m31, 1234567891);
  row("residues, m < 2^50", small_residues(m50), product_peers(m50));
  fixed<u64>("fixed multiplier, 60-bit m", m60, 987654321987654321);
  row("residues, any odd 64-bit m", residues(montgomery_ring<u64>(m64)), product_peers(m64));
  row("2^31 - 1", residues(warpmod::mersenne31{}),
      product_peers(p31) + peer{"sppark", sppark_mersenne31()} +
          peer{"textbook fold", products(mersenne_fold<u32, 31>{}, p31)});
  const auto peers209 =
      product_peers(m209) + peer{"textbook fold", products(crandall_fold{{}, 209}, m209)};
  row("2^32 - 209", residues(mrg_m1{}), peers209);
  row("2^61 - 1", residues(mersenne61{}),
      product_peers(p61) + peer{"textbook fold", products(mersenne_fold<u64, 61>{}, p61)});
  row("Goldilocks", residues(goldilocks{}),
      product_peers(goldilocks::modulus()) + peer{"sppark", sppark_goldilocks()});
  row("run-time fold, 2^32 - 209", residues(dynamic_fold<u32>(opaque(32), opaque(209U))), peers209);
  plain_products("plain `mul`, any 32-bit m", m32);
  plain_products("plain `mul`, any 64-bit m", m64);
  powers("31-bit m", m31);
  powers("32-bit m", paired);
  powers("even 32-bit m", paired - 1);
  powers("2^32 - 5", m32);
  powers("2^32 - 6", m32 - 1);
  powers("50-bit m", m50);
  powers("64-bit m", m64);
  powers("even 64-bit m", m64 - 1);
  powers("10^18", opaque(u64{1000000000000000000}));
  inverses("`inverse`, 60-bit m", m60);
  return exit_status;
}
