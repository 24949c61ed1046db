// Modular products and powers, beside the compiler, textbook methods and sppark.
#include "products.cuh"
#include "sppark.cuh"

using namespace warpmod;

/// Rings whose "product" is the second operand times a fixed factor.
template <class T>
struct our_fixed : shoup_ring<T> {
  fixed_multiplier<T> w;
  using element = element_t<shoup_ring<T>>;
  __device__ element mul(element /*a*/, element b) const { return shoup_ring<T>::mul(b, w); }
};
template <class T>
struct their_fixed : words<T> {
  textbook_shoup<T> w;
  T negated_m;
  __device__ T mul(T /*a*/, T b) const {
    const T lazy = w.lazy_times(b, negated_m);
    return min(lazy, lazy + negated_m);
  }
};

template <class T>
void fixed(const char* name, T m, T w) {
  const shoup_ring<T> ring(m);
  row(name, products(our_fixed<T>{ring, ring.multiplier(w)}, m),
      {{"textbook Shoup", products(their_fixed<T>{{}, textbook_shoup<T>::of(w, m), 0 - m}, m)}});
}

template <class T>
peer compiler(T m) {
  return {"compiler `%`", products(compiler_ring<T>{{}, m}, m)};
}

template <class T>
peer montgomery(T m) {
  return {"textbook Montgomery", products(textbook_montgomery<T>(m), m)};
}

template <class T>
void powers(const std::string& name, T m) {
  const fast_modulus<T> ours(m);
  const compiler_ring<T> plain{{}, m};
  const auto exponent = [] __device__(T x) { return x * 0x9e3779b1 | T{1} << (8 * sizeof(T) - 1); };
  const timing loop = heavy<T>([=] __device__(T x) {
    T result = 1;
    for (T e = exponent(x); e != 0; e >>= 1, x = plain.mul(x, x)) {
      if ((e & 1) != 0) result = plain.mul(result, x);
    }
    return result;
  });
  const timing time = heavy<T>([=] __device__(T x) { return ours.pow(x, exponent(x)); });
  row("`pow`, " + name, time, {{"a loop over `%`", loop}});
}

/// The peer is Euclid's algorithm on the compiler's division.
void inverses(u64 m) {
  const fast_modulus<u64> ours(m);
  const timing euclid = heavy<u64>([=] __device__(u64 x) {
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
  });
  const timing time = heavy<u64>([=] __device__(u64 x) { return ours.inverse(x).value; });
  row("`inverse`, 60-bit m", time, {{"Euclid with `/`", euclid}});
}

int main() {
  const u32 m31 = opaque(2013265921U);
  const u32 m32 = opaque(4294967291U);
  const u64 m50 = opaque(1125899906842597U);
  const u64 m60 = opaque(1152921504606584833U);
  const u64 m64 = opaque(18446744073709551557U);
  constexpr u32 m209 = mrg_m1::modulus();

  heading("Modular products");
  row("residues, run-time 31-bit m", products(fp64_ring<u32>(m31), m31),
      {{"sppark BabyBear", sppark_baby_bear()}, montgomery(m31)});
  row("residues, any odd 32-bit m", products(montgomery_ring<u32>(m32), m32), {compiler(m32)});
  fixed<u32>("fixed multiplier, 31-bit m", m31, 1234567891);
  row("residues, m < 2^50", products(fp64_ring<u64>(m50), m50), {montgomery(m50)});
  fixed<u64>("fixed multiplier, 60-bit m", m60, 987654321987654321);
  row("residues, any odd 64-bit m", products(montgomery_ring<u64>(m64), m64), {compiler(m64)});
  row("2^31 - 1", products(warpmod::mersenne31{}, warpmod::mersenne31::modulus()),
      {{"sppark", sppark_mersenne31()}});
  row("2^32 - 209", products(mrg_m1{}, m209),
      {{"compiler `%`", products(compiler_ring<u32, m209>{}, m209)}});
  row("2^61 - 1", products(mersenne61{}, mersenne61::modulus()),
      {montgomery(opaque(mersenne61::modulus()))});
  row("Goldilocks", products(goldilocks{}, goldilocks::modulus()),
      {{"sppark", sppark_goldilocks()}});
  row("run-time fold, 2^32 - 209", products(dynamic_fold<u32>(opaque(32), opaque(209U)), m209),
      {compiler(opaque(m209))});
  row("plain `mul`, any 32-bit m", products(fast_modulus<u32>(m32), m32), {compiler(m32)});
  row("plain `mul`, any 64-bit m", products(fast_modulus<u64>(m64), m64), {compiler(m64)});
  powers("31-bit m", m31);
  powers("32-bit m", m32);
  powers("even 32-bit m", m32 - 1);
  powers("50-bit m", m50);
  powers("64-bit m", m64);
  powers("even 64-bit m", m64 - 1);
  inverses(m60);
  return exit_status;
}
