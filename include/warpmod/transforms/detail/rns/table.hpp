// The constants of a basis or of a conversion, and where they are in its one allocation.
//
// Both hold a matrix: output j is the sum of source i times weight (j, i), modulo target j.
//
//                  source i                      weight (j, i)
//     conversion   x[i] / (Q / q[i]) mod q[i]    Q / q[i] mod p[j]
//     basis        word i of a long number       2^(W i) mod q[j]
#pragma once

#include <warpmod/modular/detail/byte_planes.hpp>
#include <warpmod/modular/fast_modulus.hpp>
#include <warpmod/transforms/detail/rns/job.hpp>

namespace warpmod::detail {

inline constexpr uint32_t most_rns_moduli = 1024;

WARPMOD_HD constexpr uint32_t groups_of(uint32_t count, uint32_t size) noexcept {
  return (count + size - 1) / size;
}

/// Multiplies a residue modulo q by the inverse of Q / q.
template <class Word>
struct rns_scale {
  Word negated;  ///< -q.
  Word factor;
  Word ratio;

  [[nodiscard]] WARPMOD_HD constexpr Word operator()(Word x) const noexcept {
    return exact_product(x, {factor, ratio}, negated);
  }
};

/// A view. Its arrays follow each other in the order of their functions here.
template <class Word>
struct rns_table : warpmod_rns_table {
  static constexpr int planes = plane_modulus<Word>::planes;
  /// An octet is 8 bytes of sources. A tensor-core step takes four octets and a group of targets.
  static constexpr uint32_t octet_words = 8 / planes;
  static constexpr uint32_t step_words = 4 * octet_words;
  static constexpr uint32_t group_targets = 4;
  static constexpr uint32_t step_fragments = 32 * planes / 2;
  /// Composing makes this many limbs at a time.
  static constexpr uint32_t strip_limbs = 4;

  /// The sizes of a table with no data yet. Its steps are split evenly into chunks, each of which
  /// a warp holds in its registers.
  WARPMOD_HD static rns_table plan(uint32_t sources, uint32_t targets, uint32_t limbs) noexcept {
    const uint32_t steps = groups_of(sources, step_words);
    const uint32_t chunks = groups_of(steps, WARPMOD_RNS_CHUNK_STEPS);
    return {{nullptr, sources, targets, limbs, chunks, groups_of(steps, chunks), sizeof(Word)}};
  }

  [[nodiscard]] WARPMOD_HD uint32_t groups() const noexcept {
    return groups_of(targets, group_targets);
  }
  /// The moduli whose product is Q.
  [[nodiscard]] WARPMOD_HD uint32_t basis_size() const noexcept {
    return limbs == 0 ? sources : targets;
  }
  /// The limbs in a row of `cofactors`: at least one more than Q has.
  [[nodiscard]] WARPMOD_HD uint32_t row_limbs() const noexcept {
    return limbs == 0 ? 0 : groups_of(limbs + 1, strip_limbs) * strip_limbs;
  }

  /// The weights for tensor cores, padded with zeros. A fragment has one plane of the places of an
  /// octet's 8 bytes.
  [[nodiscard]] WARPMOD_HD uint64_t* fragments() const noexcept {
    return static_cast<uint64_t*>(const_cast<void*>(data));
  }
  /// For a basis, a row for each Q / q[i], and then one for -Q.
  [[nodiscard]] WARPMOD_HD uint64_t* cofactors() const noexcept {
    return fragments() + fragment_count();
  }
  [[nodiscard]] WARPMOD_HD fast_modulus<Word>* target_moduli() const noexcept {
    return reinterpret_cast<fast_modulus<Word>*>(cofactors() + cofactor_count());
  }
  [[nodiscard]] WARPMOD_HD plane_modulus<Word>* plane_moduli() const noexcept {
    return reinterpret_cast<plane_modulus<Word>*>(target_moduli() + targets);
  }
  [[nodiscard]] WARPMOD_HD rns_scale<Word>* scales() const noexcept {
    return reinterpret_cast<rns_scale<Word>*>(plane_moduli() + targets);
  }
  /// One target's weights for a CPU.
  [[nodiscard]] WARPMOD_HD Word* weights(uint32_t target) const noexcept {
    return reinterpret_cast<Word*>(scales() + basis_size()) + target * sources;
  }

  [[nodiscard]] WARPMOD_HD uint64_t bytes() const noexcept {
    const uint64_t per_target =
        sizeof(fast_modulus<Word>) + sizeof(plane_modulus<Word>) + sources * sizeof(Word);
    return (fragment_count() + cofactor_count()) * sizeof(uint64_t) + targets * per_target +
           basis_size() * sizeof(rns_scale<Word>);
  }

  /// Fragments lie in the order that a warp reads them: by chunk, group, step and product. A
  /// product's 8 columns are a pair of planes for each of a group's targets. A lane's fragments for
  /// two products are neighbours, so that it loads 16 bytes at a time.
  [[nodiscard]] WARPMOD_HD uint64_t& fragment(uint32_t target, uint32_t octet,
                                              int plane) const noexcept {
    const auto product = static_cast<uint32_t>(plane / 2);
    const uint32_t column = 2 * (target % group_targets) + static_cast<uint32_t>(plane % 2);
    const uint32_t lane = 4 * column + octet % 4;
    const uint32_t load = 32 * (product / 2) + lane;
    const uint32_t chunk = octet / 4 / chunk_steps;
    const uint32_t pass = chunk * groups() + target / group_targets;
    const uint32_t step = pass * chunk_steps + octet / 4 % chunk_steps;
    return fragments()[step * step_fragments + 2 * load + product % 2];
  }

 private:
  [[nodiscard]] WARPMOD_HD uint32_t fragment_count() const noexcept {
    return chunks * groups() * chunk_steps * step_fragments;
  }
  [[nodiscard]] WARPMOD_HD uint32_t cofactor_count() const noexcept {
    return (targets + 1) * row_limbs();
  }
};

}  // namespace warpmod::detail
