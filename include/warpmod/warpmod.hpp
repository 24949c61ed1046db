// warpmod: exact word-size division and modular arithmetic, for the host and for CUDA devices.
#pragma once

#include <warpmod/division/fast_mod_div.hpp>
#include <warpmod/division/index23.hpp>
#include <warpmod/division/index52.hpp>
#include <warpmod/division/mul_wide.hpp>
#include <warpmod/division/newton_div.hpp>
#include <warpmod/division/rounding.hpp>
#include <warpmod/division/strided_layout.hpp>
#include <warpmod/method.hpp>
#include <warpmod/modular/batch_inverse.hpp>
#include <warpmod/modular/dynamic_fold.hpp>
#include <warpmod/modular/factor.hpp>
#include <warpmod/modular/fast_modulus.hpp>
#include <warpmod/modular/fold.hpp>
#include <warpmod/modular/fp64_ring.hpp>
#include <warpmod/modular/gcd.hpp>
#include <warpmod/modular/in_ring.hpp>
#include <warpmod/modular/is_prime.hpp>
#include <warpmod/modular/long_modulus.hpp>
#include <warpmod/modular/mod_int.hpp>
#include <warpmod/modular/montgomery_ring.hpp>
#include <warpmod/modular/prime_field.hpp>
#include <warpmod/modular/shoup_ring.hpp>
#include <warpmod/random/mrg32k3a.hpp>
#include <warpmod/random/normal_draws.hpp>
#include <warpmod/reason.hpp>
#include <warpmod/tables/packed_table.hpp>
#include <warpmod/tables/pow_table_view.hpp>
#include <warpmod/transforms/butterflies.hpp>
#include <warpmod/transforms/ntt_view.hpp>

// These allocate, so they are for programs with a host side.
#ifndef __CUDACC_RTC__
#include <warpmod/matrices/matmul.hpp>
#include <warpmod/tables/pow_table.hpp>
#include <warpmod/transforms/ntt.hpp>
#include <warpmod/transforms/ntt_primes.hpp>
#include <warpmod/transforms/rns_basis.hpp>
#ifdef __CUDACC__
#include <warpmod/matrices/device_matmul.cuh>
#include <warpmod/random/device_fill.cuh>
#include <warpmod/tables/device_pow_table.cuh>
#include <warpmod/transforms/device_ntt.cuh>
#include <warpmod/transforms/device_rns_basis.cuh>
#endif
#endif

/// @namespace warpmod
/// Everything in the C++ library.

/// @namespace warpmod::detail
/// Not for use by name. The classes here give their members to public ones.
