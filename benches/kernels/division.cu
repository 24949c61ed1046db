// Division by a precomputed divisor and tensor offsets, beside the compiler, CCCL and CUTLASS.
#include <cutlass/fast_math.h>
#include <cuda/cmath>

#include "fused_offsets.cuh"

using warpmod::fast_mod_div;
using warpmod::index52;

static_assert(div(45, fast_mod_div{20}) == cuda::std::pair{2, 5});

template <class T>
using cccl = cuda::fast_mod_div<T, true>;

/// CUTLASS's dividers, with the operators that the others have.
template <class T, class Fast>
struct cutlass_divisor {
  Fast fast;
  explicit cutlass_divisor(T d) : fast(d) {}
  __device__ cuda::std::pair<T, T> divide(T n) const {
    cuda::std::pair<T, T> parts;
    fast(parts.first, parts.second, n);
    return parts;
  }
  __device__ friend T operator/(T n, const cutlass_divisor& d) { return d.divide(n).first; }
  __device__ friend T operator%(T n, const cutlass_divisor& d) { return d.divide(n).second; }
};
using cutlass32 = cutlass_divisor<i32, cutlass::FastDivmod>;
using cutlass64 = cutlass_divisor<u64, cutlass::FastDivmodU64>;

template <class N>
__device__ N as(u64 n) {
  if constexpr (std::is_same_v<N, index52>) {
    return index52::unchecked(n);
  } else {
    return static_cast<N>(n);
  }
}

/// Chains of T, divided as N.
template <class N, class T, class D>
timing quotients(T mask, D d) {
  return unary(mask, [=] __device__(T n) { return static_cast<T>(as<N>(n) / d); });
}
template <class N, class T, class D>
timing remainders(T mask, D d) {
  return unary(mask, [=] __device__(T n) { return static_cast<T>(as<N>(n) % d); });
}

/// Feeds a 32-bit remainder back into both words, so that neither is constant.
template <class D>
timing low_remainders(D d) {
  return unary(~u64{0}, [=] __device__(u64 n) {
    const auto r = static_cast<u32>(n % d);
    return u64{r} << 32 | r;
  });
}

template <class D>
timing positive_quotients(D d) {
  return unary(INT32_MAX, [=] __device__(i32 n) {
    __builtin_assume(n >= 0);
    return n / d;
  });
}

template <class T>
timing integer_quotients(T plain) {
  const fast_mod_div<T> d(plain);
  return unary(~T{0}, [=] __device__(T n) { return div(n, d, warpmod::integer).first; });
}

void words_32(u32 d) {
  const fast_mod_div<u32> ours(d);
  const u32 all = ~0U;
  const u32 low = all >> 1;
  const peer compiler{"compiler", quotients<u32>(all, d)};
  const peer cccl_div{"CCCL", quotients<u32>(all, cccl<u32>(d))};
  row("u32 `/`", quotients<u32>(all, ours), {compiler, cccl_div});
  row("u32 `%`", remainders<u32>(all, ours),
      {{"compiler", remainders<u32>(all, d)}, {"CCCL", remainders<u32>(all, cccl<u32>(d))}});
  const auto s = static_cast<i32>(d);
  row("u32 `/`, beside peers limited to 31 bits", quotients<u32>(low, ours),
      {{"CCCL", quotients<i32>(low, cccl<i32>(s))},
       {"CUTLASS", quotients<i32>(low, cutlass32(s))}});
  row("u32 `%`, beside peers limited to 31 bits", remainders<u32>(low, ours),
      {{"CCCL", remainders<i32>(low, cccl<i32>(s))},
       {"CUTLASS", remainders<i32>(low, cutlass32(s))}});
  row("u32 `/`, integer method", integer_quotients(d), {compiler, cccl_div});
  row("i32 `/`, either sign", quotients<i32>(-1, fast_mod_div{-s}),
      {{"compiler", quotients<i32>(-1, -s)}});
  row("i32 `/`, dividend known positive", positive_quotients(fast_mod_div{s}),
      {{"CCCL", positive_quotients(cccl<i32>(s))}});
}

void words_64(u64 d, const std::string& size) {
  const fast_mod_div<u64> ours(d);
  const u64 all = ~u64{0};
  row("u64 `/`, " + size, quotients<u64>(all, ours),
      {{"CCCL", quotients<u64>(all, cccl<u64>(d))},
       {"CUTLASS", quotients<u64>(all, cutlass64(d))}});
  row("u64 `%`, " + size, remainders<u64>(all, ours),
      {{"CCCL", remainders<u64>(all, cccl<u64>(d))},
       {"CUTLASS", remainders<u64>(all, cutlass64(d))}});
}

void words_64_over_32(u32 d) {
  const fast_mod_div<u32> ours(d);
  const u64 all = ~u64{0};
  const peer cccl_div{"CCCL", quotients<u64>(all, cccl<u64>(d))};
  row("u64 `/` u32", quotients<u64>(all, ours),
      {cccl_div, {"CUTLASS", quotients<u64>(all, cutlass64(d))}});
  row("u64 `%` u32", low_remainders(ours),
      {{"CCCL", low_remainders(cccl<u64>(d))}, {"CUTLASS", low_remainders(cutlass64(d))}});
  row("u64 `/`, integer method", integer_quotients<u64>(d), {cccl_div});
  const i64 negative = -i64{d};
  row("i64 `/`, either sign", quotients<i64>(i64{-1}, fast_mod_div{negative}),
      {{"compiler", quotients<i64>(i64{-1}, negative)}});
}

void indices(u64 d) {
  const fast_mod_div<u64> ours(d);
  const cccl<i64> signed_peer(static_cast<i64>(d));
  const u64 mask = ~u64{0} >> 12;
  row("`index52` `/`", quotients<index52>(mask, ours),
      {{"CCCL", quotients<i64>(mask, signed_peer)},
       {"CUTLASS", quotients<u64>(mask, cutlass64(d))}});
  row("`index52` `%`", remainders<index52>(mask, ours),
      {{"CCCL", remainders<i64>(mask, signed_peer)},
       {"CUTLASS", remainders<u64>(mask, cutlass64(d))}});
}

template <class T>
void offsets(const char* name, int bits) {
  const T mask = (T{1} << bits) - 1;
  const T extents[] = {7, 12, 33, 5, 19, mask / (7 * 12 * 33 * 5 * 19) + 1};
  const T strides[] = {3, 5, 7, 9, 11, 1};
  const warpmod::strided_layout<T, 6> ours(extents, strides, warpmod::first_fastest);
  const timing fused = unary(mask, fused_offsets<T>(extents, strides));
  // Offsets are smaller than `mask`, so the chains stay in range.
  row(name, unary(mask, [=] __device__(T n) { return ours.offset(n); }), {{"CCCL", fused}});
}

/// A new divisor for each division.
template <template <class> class Divisor, class T>
timing set_ups() {
  return unary(~T{0}, [] __device__(T n) { return n / Divisor<T>((n >> (n & 15)) | 2); }, 16);
}
template <class T>
using ours = fast_mod_div<T>;

int main() {
  heading("Division");
  words_32(opaque(7U));
  words_64(opaque(1000003U), "20-bit divisor");
  words_64(opaque(1000000000039U), "40-bit divisor");
  words_64_over_32(opaque(1000003U));
  indices(opaque(1000003U));
  offsets<u32>("6-d offset, 32-bit index", 31);
  offsets<u64>("6-d offset, 64-bit index", 51);
  row("set-up and one `/`, u32", set_ups<ours, u32>(), {{"CCCL", set_ups<cccl, u32>()}});
  row("set-up and one `/`, u64", set_ups<ours, u64>(), {{"CCCL", set_ups<cccl, u64>()}});
  return exit_status;
}
