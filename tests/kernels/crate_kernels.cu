// One instance of each of the crate's kernel templates, so that clang-tidy reads them.
#include "division.hpp"
#include "dot.cuh"
#include "long.cuh"
#include "many_moduli.cuh"
#include "modular.hpp"
#include "random.cuh"
#include "tables.cuh"
#include "tables.hpp"

using namespace warpmod::batch;

template <class... Kernels>
void keep(Kernels... kernels);

void instantiate() {
  using product = modular<WARPMOD_MUL, WARPMOD_U64, 64>;
  using numbers = long_numbers<4, WARPMOD_U32, WARPMOD_U64>;
  using find = find_power<0, WARPMOD_U32>;
  constexpr unsigned method = WARPMOD_FP64;
  keep(map<division<WARPMOD_DIV, WARPMOD_I32, 32>, method>, map_rows<product, method>,
       dot<product, method>, remainders<numbers, method>, many_remainders<numbers, method>,
       find_staged<find, method>, build_step<find, method>,
       fill<drawing<WARPMOD_DRAW_FLOAT>, method>);
}
