// Division by a precomputed divisor and tensor offsets, beside the compiler, CCCL and CUTLASS.
#include <array>

#include "dividers.cuh"

using warpmod::fast_mod_div;
using warpmod::index23;
using warpmod::index52;

static_assert(div(45, fast_mod_div{20}) == cuda::std::pair{2, 5});

/// Our divisor, with operators that use one method. It divides values as N.
template <class N, class T, class Method>
struct our_divisor {
  fast_mod_div<T> d;

  template <class X>
  __device__ auto divide(X n) const {
    if constexpr (std::is_class_v<N>) {
      return div(N::unchecked(n), d, Method{});
    } else {
      return div(static_cast<N>(n), d, Method{});
    }
  }
  template <class X>
  __device__ friend X operator/(X n, const our_divisor& by) {
    return by.divide(n).first;
  }
  template <class X>
  __device__ friend X operator%(X n, const our_divisor& by) {
    return by.divide(n).second;
  }
};

/// `time(divisor)` for each method.
template <class N, class T, class Time>
methods ours(T d, Time time) {
  return both(
      [&](auto method) { return time(our_divisor<N, T, decltype(method)>{fast_mod_div(d)}); });
}

// Each of these times any divisor, on chains of T within `mask`.

template <class T>
struct quotients {
  T mask = ~T{0};
  template <class D>
  timing operator()(D d) const {
    return unary(mask, [=] __device__(T n) -> T { return n / d; });
  }
};

template <class T>
struct remainders {
  T mask = ~T{0};
  template <class D>
  timing operator()(D d) const {
    return unary(mask, [=] __device__(T n) -> T { return n % d; });
  }
};

/// Feeds a 32-bit remainder back into both words, so that neither is constant.
struct low_remainders {
  template <class D>
  timing operator()(D d) const {
    return unary(~u64{0}, [=] __device__(u64 n) {
      const auto r = static_cast<u32>(n % d);
      return u64{r} << 32 | r;
    });
  }
};

struct positive_quotients {
  template <class D>
  timing operator()(D d) const {
    return unary(INT32_MAX, [=] __device__(i32 n) -> i32 {
      __builtin_assume(n >= 0);
      return n / d;
    });
  }
};

/// Rows for `/` and `%`. We divide an N by a T, and the peers one Theirs by another.
template <class N, class Theirs, class T>
void both_operators(const std::string& before, const std::string& after, T d,
                    Theirs mask = ~Theirs{0}) {
  const quotients<Theirs> quotient{mask};
  const remainders<Theirs> remainder{mask};
  const auto theirs = static_cast<Theirs>(d);
  row(before + " `/`" + after, ours<N>(d, quotient), dividers(theirs, quotient));
  row(before + " `%`" + after, ours<N>(d, remainder), dividers(theirs, remainder));
}

template <class T>
void either_sign(const char* name, T d) {
  row(name, ours<T>(d, quotients<T>{}), signed_dividers(d, quotients<T>{}));
}

/// Divides a word's low 8 or 16 bits, and packs both parts in that width. The peers divide those
/// bits as an i32.
template <class T>
struct small_divisions {
  using part = std::make_unsigned_t<T>;

  template <class D>
  timing operator()(D d) const {
    return unary(~u32{0}, [=] __device__(u32 word) -> u32 {
      const i32 n = +static_cast<T>(word);
      return static_cast<part>(n / d) | u32{static_cast<part>(n % d)} << 16;
    });
  }
};

template <class T>
void small_type(const std::string& name, T d) {
  const small_divisions<T> time;
  const methods fast = ours<T>(d, time);
  const auto peers = std::is_signed_v<T> ? signed_dividers(+d, time) : dividers(+d, time);
  row(name, fast, peers);
  row(name + ", beside the compiler", fast, {peers.front()});
}

template <class T, int Together, class Method>
struct offset_of {
  static constexpr int together = Together;
  warpmod::strided_layout<T, 6> layout;

  template <class Indices>
  __device__ auto operator()(const Indices& n) const {
    return layout.offset(n, Method{});
  }
};

/// A shape with at least 2^bits elements, of which no two axes merge.
template <class T>
void offsets(const std::string& name, int bits, std::array<T, 5> inner = {7, 12, 33, 5, 19}) {
  // Offsets are smaller than `mask`, so the chains stay in range.
  const T mask = (T{1} << bits) - 1;
  const auto [a, b, c, d, e] = inner;
  const T extents[] = {a, b, c, d, e, mask / (a * b * c * d * e) + 1};
  const T strides[] = {3, 5, 7, 9, 11, 1};
  const warpmod::strided_layout<T, 6> layout(extents, strides, warpmod::first_fastest);
  const auto peers = offset_peers(extents, strides, [&](auto f) { return unary(mask, f); });
  row(name,
      both([&](auto method) { return unary(mask, offset_of<T, 1, decltype(method)>{layout}); }),
      peers);
  row(name + ", four a call",
      both([&](auto method) { return unary(mask, offset_of<T, 4, decltype(method)>{layout}); }),
      peers);
}

/// A new divisor for each division. CUTLASS is left out: it sets up with a wider division.
template <class T>
void set_ups(const char* name) {
  constexpr int steps = 16;
  const auto divisor = [] __device__(T n) -> T { return (n >> (n & 15)) | 2; };
  const auto ours = [=] __device__(T n, auto method) {
    return div(n, fast_mod_div<T>(divisor(n)), method).first;
  };
  const auto compiler = [=] __device__(T n) { return n / divisor(n); };
  const auto library = [=] __device__(T n) { return n / cccl<T>(divisor(n)); };
  row(name, unary_both(~T{0}, ours, steps),
      {{"compiler", unary(~T{0}, compiler, steps)}, {"CCCL", unary(~T{0}, library, steps)}});
}

int main() {
  const u32 d3 = opaque(7U);
  const u32 d20 = opaque(1000003U);
  const u64 d40 = opaque(1000000000039U);
  const auto positive = static_cast<i32>(d3);

  heading("Division");
  both_operators<u32, u32>("u32", "", d3);
  both_operators<u32, i32>("u32", ", beside peers limited to 31 bits", d3, INT32_MAX);
  either_sign("i32 `/`, either sign", -positive);
  row("i32 `/`, dividend known positive", ours<i32>(positive, positive_quotients{}),
      dividers(positive, positive_quotients{}));
  both_operators<u64, u64>("u64", ", 20-bit divisor", u64{d20});
  both_operators<u64, u64>("u64", ", 40-bit divisor", d40);
  row("u64 `/` u32", ours<u64>(d20, quotients<u64>{}), dividers(u64{d20}, quotients<u64>{}));
  row("u64 `%` u32", ours<u64>(d20, low_remainders{}), dividers(u64{d20}, low_remainders{}));
  small_type("u8 `div`", opaque<uint8_t>(7));
  small_type("u16 `div`", opaque<uint16_t>(1003));
  small_type("i8 `div`, either sign", opaque<int8_t>(-7));
  small_type("i16 `div`, either sign", opaque<int16_t>(-1003));
  either_sign("i64 `/`, either sign", -i64{d20});
  both_operators<index23, i32>("`index23`", "", opaque(1003U), (1 << 23) - 1);
  both_operators<index52, i64>("`index52`", "", u64{d20}, (i64{1} << 52) - 1);
  offsets<u32>("6-d offset, 32-bit index", 31);
  offsets<u64>("6-d offset, 64-bit index", 51);
  offsets<u32>("6-d offset, 2^29 elements", 29, {96, 7, 33, 100, 12});
  offsets<u32>("6-d offset, 2^30 elements, innermost extent 3", 30, {3, 224, 33, 100, 12});
  offsets<u64>("6-d offset, 2^32 elements, 64-bit index", 32, {96, 7, 33, 1024, 12});
  set_ups<u32>("set-up and one `/`, u32");
  set_ups<u64>("set-up and one `/`, u64");
  return exit_status;
}
