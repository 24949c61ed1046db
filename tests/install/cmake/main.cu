// With second.cu, two translation units that use the same templates and tables.
#include <warpmod/warpmod.hpp>

unsigned first_draw(uint64_t subsequence);

__constant__ warpmod::fast_mod_div<int> divisors[4];

__global__ void divide(unsigned* out) {
  *out = warpmod::mrg32k3a(0, *out).next() + 45 / divisors[1];
}

int main() { return first_draw(1) == warpmod::mrg32k3a(0, 1).next() ? 0 : 1; }
