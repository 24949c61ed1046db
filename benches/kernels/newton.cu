// Division where every element has its own divisor, beside the compiler.
#include "harness.cuh"

/// `mask` bounds the dividends. Each one's divisor is its low `Bits` bits, with a sign if T has
/// one.
template <bool Remainder, class T, int Bits>
void compare(const char* name, T mask = ~T{0}) {
  constexpr int steps = 256;
  const T one = opaque(T{1});
  const auto divisor = [=] __device__(T n) -> T {
    constexpr int spare = 8 * sizeof(T) - Bits;
    return static_cast<T>(static_cast<std::make_unsigned_t<T>>(n) << spare) >> spare | one;
  };
  const auto ours = [=] __device__(T n, auto method) {
    const auto [q, r] = warpmod::newton_div(n, divisor(n), method);
    return Remainder ? r : q;
  };
  const auto theirs = [=] __device__(T n) { return Remainder ? n % divisor(n) : n / divisor(n); };
  row(name, unary_both(mask, ours, steps), {{"compiler", unary(mask, theirs, steps)}});
}

int main() {
  heading("Division with no set-up");
  compare<false, u32, 20>("u32 `/`");
  compare<true, u32, 20>("u32 `%`");
  compare<false, i32, 20>("i32 `/`");
  compare<false, u64, 40>("u64 `/`");
  compare<true, u64, 40>("u64 `%`");
  compare<false, i64, 40>("i64 `/`");
  compare<false, u64, 20>("u64 `/`, small operands", 0xffffffff);
  return exit_status;
}
