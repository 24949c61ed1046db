#include <warpmod/warpmod.hpp>

extern "C" __global__ void divide(unsigned* n, warpmod::fast_mod_div<unsigned> d) { *n /= d; }
