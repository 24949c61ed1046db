// Division where every element has its own divisor, beside the compiler.
#include "harness.cuh"

/// `mask` bounds the dividends, and `divisor_mask` the divisors, which keep the dividends' sign
/// bit.
template <bool Remainder, class T, class Method>
void compare(const std::string& name, T mask, T divisor_mask, Method method) {
  const T one = opaque(T{1});
  const timing ours = unary(
      mask,
      [=] __device__(T n) {
        const auto [q, r] = warpmod::newton_div(n, (n & divisor_mask) | one, method);
        return Remainder ? r : q;
      },
      256);
  const timing theirs = unary(
      mask,
      [=] __device__(T n) {
        const T d = (n & divisor_mask) | one;
        return Remainder ? n % d : n / d;
      },
      256);
  row(name + (Method::uses_fp64 ? "" : ", integer method"), ours, {{"compiler", theirs}});
}

template <class Method>
void every_type(Method method) {
  compare<false, u32>("u32 `/`", ~0U, 0xfffff, method);
  compare<true, u32>("u32 `%`", ~0U, 0xfffff, method);
  compare<false, i32>("i32 `/`", -1, static_cast<i32>(0xfff7ffff), method);
  compare<false, u64>("u64 `/`", ~u64{0}, 0xffffffffff, method);
  compare<true, u64>("u64 `%`", ~u64{0}, 0xffffffffff, method);
  compare<false, i64>("i64 `/`", -1, static_cast<i64>(0xfffffff7ffffffff), method);
  compare<false, u64>("u64 `/`, small operands", 0xffffffff, 0xfffff, method);
}

int main() {
  heading("Division with no set-up");
  every_type(warpmod::fp64);
  every_type(warpmod::integer);
  return exit_status;
}
