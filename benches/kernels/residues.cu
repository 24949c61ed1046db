// mod_int and folds beside sppark and the best ring, inverses at their extremes, and dot products.
#include "textbook.cuh"
// This one comes last.
#include "sppark.cuh"

using namespace warpmod;

template <class T>
std::vector<peer> product_peers(T m) {
  return ring_peers(opaque(m), [m](auto ring) { return products(ring, m); });
}

template <class Field>
void field_products(const std::string& name, const peer& sppark) {
  row(name, ring_products(typename Field::ring{}), {sppark});
}

template <u64 M>
void mod_int_products(const std::string& name) {
  row(name, ring_products(typename mod_int<M>::ring{}), product_peers(mod_int<M>::modulus()));
}

template <int K, u64 C>
void fold_products(const std::string& name) {
  using ring = fold<K, C>;
  const auto peers = product_peers(ring::modulus());
  row("`fold`, " + name, ring_products(ring{}), peers);
  const dynamic_fold<typename ring::word> dynamic(opaque(K), opaque(C));
  row("`dynamic_fold`, " + name, same(products(dynamic, ring::modulus())), peers);
}

/// The peer is the same ring's product by the same factor, unprepared, with its faster method.
template <class Ring>
void prepared_products(const std::string& name, Ring ring) {
  const auto w = ring.from(opaque(987654321987654321));
  const methods plain = products_by(ring, w);
  row(name, products_by(ring, ring.prepare(w)), {{"`mul`", plain.fp64}, {"`mul`", plain.integer}});
}

template <class Field>
void over_256(const std::string& name) {
  const typename Field::ring ring{};
  const methods product = products_by(ring, (Field(1) / opaque(256)).prepare());
  row(name, same(chains_of(ring, [] __device__(Field x) { return x.div_2exp(8); })),
      {{"a prepared product", product.fp64}, {"a prepared product", product.integer}});
}

/// From a stored word to a stored word, so that the checksums agree only if the forms do.
template <class Field>
void field_inverses(const std::string& name, const peer& sppark) {
  using word = typename Field::word;
  const auto ours = [] __device__(word x, auto method) {
    return Field::assume_reduced(x % Field::modulus()).inverse(method).raw();
  };
  row("`inverse`, " + name, both(ours, [](auto f) { return heavy<word>(f); }), {sppark});
}

/// Inverses of `(x & mask) + offset`, modulo a prime below 2^62.
void extreme_inverses(const std::string& name, u64 m, u64 mask, u64 offset) {
  const fast_modulus<u64> modulus(m);
  const lazy_montgomery<u64> ring(m);
  const auto ours = [=] __device__(u64 x, auto method) {
    return modulus.inverse((x & mask) + offset, method).value;
  };
  const auto euclid = [=] __device__(u64 x) { return euclid_inverse((x & mask) + offset, m); };
  const auto binary = [=] __device__(u64 x) { return binary_inverse((x & mask) + offset, ring); };
  row("`inverse`, " + name, both(ours, [](auto f) { return heavy<u64>(f); }),
      {{"Euclid with `/`", heavy<u64>(euclid)}, {"binary Euclid", heavy<u64>(binary)}});
}

int main() {
  heading("`mod_int` products");
  field_products<warpmod::baby_bear>("BabyBear", {"sppark", sppark_baby_bear()});
  field_products<koala_bear>("KoalaBear", {"sppark", sppark_koala_bear()});
  field_products<mod_int<0x7fffffff>>("2^31 - 1", {"sppark", sppark_mersenne31()});
  field_products<goldilocks_int>("Goldilocks", {"sppark", sppark_goldilocks()});
  mod_int_products<1000000007>("10^9 + 7");
  mod_int_products<1000000000>("10^9");
  mod_int_products<4294967291>("2^32 - 5");
  mod_int_products<4294967294>("2^32 - 2");
  mod_int_products<1000000000000037>("10^15 + 37");
  mod_int_products<1000000000000000000>("10^18");
  mod_int_products<1000000000000000003>("10^18 + 3");
  mod_int_products<18446744073709551557U>("2^64 - 59");
  mod_int_products<10000000000000000000U>("10^19");

  const u32 m31 = opaque(2013265921U);
  row("`montgomery_ring`, run-time 31-bit m", ring_products(montgomery_ring<u32>(m31)),
      product_peers(m31));

  heading("Prepared factors");
  prepared_products("BabyBear", warpmod::baby_bear::ring{});
  prepared_products("2^32 - 5", mod_int<4294967291>::ring{});
  prepared_products("10^15 + 37", mod_int<1000000000000037>::ring{});
  prepared_products("2^61 - 1", mersenne61{});
  prepared_products("`montgomery_ring`, 31-bit m", montgomery_ring<u32>(m31));
  prepared_products("`montgomery_ring`, 64-bit m", montgomery_ring<u64>(opaque(~u64{58})));
  prepared_products("`fast_modulus`, 32-bit m", fast_modulus<u32>(opaque(~u32{5})));
  prepared_products("`fast_modulus`, 64-bit m", fast_modulus<u64>(opaque(~u64{59})));
  over_256<warpmod::baby_bear>("`div_2exp(8)`, BabyBear");
  over_256<goldilocks_int>("`div_2exp(8)`, Goldilocks");

  heading("Inverses");
  field_inverses<warpmod::baby_bear>("BabyBear", {"sppark", sppark_baby_bear_inverses()});
  field_inverses<koala_bear>("KoalaBear", {"sppark", sppark_koala_bear_inverses()});
  field_inverses<goldilocks_int>("Goldilocks", {"sppark", sppark_goldilocks_inverses()});
  const u64 m60 = opaque(1152921504606584833U);
  extreme_inverses("60-bit m, of 1 to 256", m60, 255, 1);
  extreme_inverses("60-bit m, of 32-bit values", m60, 0xffffffff, 0);
  // m (sqrt(2) - 1), whose quotients are all 2 until they run out. That takes the most steps.
  extreme_inverses("60-bit m, of the slowest values", m60, 3, 477555723559642217);

  heading("Folds");
  fold_products<31, 19>("2^31 - 19");
  fold_products<31, (1 << 27) - 1>("BabyBear");
  fold_products<32, 209>("2^32 - 209");
  fold_products<32, (1 << 20) - 1>("2^32 - 2^20 + 1");
  fold_products<40, 87>("2^40 - 87");
  fold_products<62, 57>("2^62 - 57");
  fold_products<62, (u64{1} << 36) - 1>("2^62 - 2^36 + 1");
  fold_products<64, 59>("2^64 - 59");
  fold_products<64, (u64{1} << 40) - 1>("2^64 - 2^40 + 1");
  return exit_status;
}
