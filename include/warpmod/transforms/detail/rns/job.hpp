// One call on a residue number system, as its kernels and the host's loops take it.
#pragma once

#include <warpmod/state.h>

enum warpmod_rns_op : unsigned {
  WARPMOD_RNS_DECOMPOSE,  ///< Long numbers to residues.
  WARPMOD_RNS_COMPOSE,    ///< Residues to long numbers.
  WARPMOD_RNS_CONVERT     ///< Residues to those of another basis.
};

/// The longest chunk. Each length has its own kernel.
enum warpmod_rns_shapes : unsigned { WARPMOD_RNS_CHUNK_STEPS = 8 };

/// Residues are [polynomial][modulus][point], and long numbers are [polynomial][point][limb].
struct warpmod_rns_job {
  warpmod_rns_table table;
  const void* input;
  void* output;
  warpmod_u64 points;
  warpmod_u64 polynomials;
  warpmod_u64 limbs;  ///< In each long number. Only decomposing takes other than the table's.
};
