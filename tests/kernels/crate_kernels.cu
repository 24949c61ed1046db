// One instance of each of the crate's kernel templates, so that clang-tidy reads them.
#include "division/division.hpp"
#include "matrices/matmul.cuh"
#include "modular/dot.cuh"
#include "modular/long_pieces.cuh"
#include "modular/one_base.cuh"
#include "modular/primes.cuh"
#include "random/random.cuh"
#include "rns/rns.cuh"
#include "tables/tables.cuh"

using namespace warpmod::batch;

template <class... Kernels>
void keep(Kernels... kernels);

void instantiate() {
  using product = modular<WARPMOD_MUL, WARPMOD_U64, WARPMOD_U64, WARPMOD_FORM_ANY>;
  using numbers = long_numbers<4, WARPMOD_U32, WARPMOD_U64>;
  using method = warpmod::fp64_t;
  keep(map<division<WARPMOD_DIV, WARPMOD_I32, WARPMOD_I32>, method>, map_rows<product, method>,
       dot<uint64_t, method>, remainders<numbers, method>, many_remainders<numbers, method>,
       find_staged<find_power<WARPMOD_U32>, method>, list_pairs<uint32_t>, find_hits<uint64_t>,
       fill<draw_runs<WARPMOD_DRAW_NORMAL_FLOAT, 32>, method>);
  keep(test_primes<uint64_t, method>, powers_of_one_base<uint32_t, method>,
       map_rows<power_by_doubling<uint32_t>, method>);
  using pieces = long_numbers<32, WARPMOD_U32, WARPMOD_U64>;
  keep(few_remainders<numbers, method>, contiguous_pieces<scalar_warp, pieces, method>,
       contiguous_pieces<tensor_warp, pieces, method>,
       interleaved_pieces<scalar_warp, pieces, method>,
       interleaved_pieces<tensor_warp, pieces, method>);
  keep(build_pow_table<uint32_t, WARPMOD_MAKING_KERNEL, method>,
       build_pow_table<uint32_t, WARPMOD_MOVING_KERNEL>,
       build_pow_table<uint32_t, WARPMOD_LIGHT_KERNEL>);
  using inverse = modular<WARPMOD_INVERSE, WARPMOD_U32, WARPMOD_U32, WARPMOD_FORM_ANY>;
  using power = modular<WARPMOD_POW_BY, WARPMOD_U32, WARPMOD_U32, WARPMOD_FORM_ANY>;
  keep(map<power, method>, map<inverse, method>, map_rows<inverse, method>);
  keep(rns_multiply<uint32_t, 2, true>, rns_multiply<uint64_t, 2, false>,
       rns_by_threads<uint64_t, WARPMOD_RNS_COMPOSE>);
}
