// The argument of the kernels that multiply matrices. plan.hpp says what each does.
#pragma once

#include <warpmod/state.h>
#include <warpmod/status.h>

enum warpmod_matmul_kernel : unsigned {
  WARPMOD_MULTIPLY_WORDS,
  WARPMOD_SPLIT_WORDS,
  WARPMOD_MULTIPLY_BYTES,
  WARPMOD_JOIN_SUMS,
  WARPMOD_MATMUL_KERNELS
};

enum warpmod_matmul_limits : unsigned {
  WARPMOD_MOST_BYTE_PRODUCTS = 18,
  WARPMOD_MOST_MATMUL_SCRATCH = 256 << 20  ///< In bytes.
};

/// Why a product is refused. With WARPMOD_BAD_LENGTH, which of a, b and c that is, and what it
/// needs.
struct warpmod_matmul_verdict {
  warpmod_status status;
  warpmod_u32 matrix = 0;
  warpmod_u64 span = 0;
};

/// The constants of one plane, and of one product of planes. See byte_scheme.hpp.
struct warpmod_byte_constants {
  warpmod_u32 fractions[3];  ///< 2^32 times the fraction of 2^(22 i) / `radix`, rounded up.
  warpmod_u32 radix;         ///< The plane's bytes are below this.
  warpmod_u32 modulus;       ///< The product's sums are kept modulo this.
  warpmod_u32 reciprocal;    ///< (2^32 - 1) / `modulus`.
  warpmod_u32 share;         ///< What a sum of 1 adds to the multiple of P, times 2^19.
  warpmod_u64 weight;        ///< And what it adds to the result.
};

struct warpmod_byte_scheme {
  warpmod_u32 planes;
  warpmod_u32 products;
  warpmod_u32 sum_bytes;  ///< 2 for digits, and 1 for residues.
  warpmod_u64 overflow;   ///< -P modulo m.
  warpmod_byte_constants constants[WARPMOD_MOST_BYTE_PRODUCTS];
};

/// The planes of a factor, as [plane][tile][step][128 lines][64 bytes].
struct warpmod_planes {
  warpmod_u8* data;
  warpmod_u64 plane_bytes;
  warpmod_u64 tile_bytes;
};

struct warpmod_matmul_step {
  warpmod_matrix_product panel;  ///< A part of the whole product. No leading dimension is 0.
  warpmod_modulus64 modulus;
  warpmod_planes planes[2];
  void* scratch;       ///< The byte products' sums, or the parts of direct sums, or a copy's words.
  warpmod_u32 side;    ///< Which factor is split.
  warpmod_u32 width;   ///< A block of a direct product takes this many columns,
  warpmod_u32 height;  ///< and this many rows.
  warpmod_u32 parts;   ///< The blocks that share each of its sums. With 0, it adds up their parts.
  bool adds;           ///< Whether joining adds to what c holds.
  warpmod_byte_scheme scheme;
};
