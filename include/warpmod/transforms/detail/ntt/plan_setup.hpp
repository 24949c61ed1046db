// Checking what a plan is made from. The C++ plans and the C ABI share this.
#pragma once

#include <warpmod/modular/prime_field.hpp>
#include <warpmod/transforms/detail/ntt/prime_search.hpp>
#include <warpmod/transforms/detail/ntt/table_builder.hpp>

namespace warpmod::detail {

/// For a number of points that `is_transform_size`.
inline warpmod_ntt_shape make_shape(uint64_t points, int word_bits, bool is_negacyclic,
                                    warpmod_ntt_target target) noexcept {
  warpmod_ntt_shape shape{};
  shape.levels = static_cast<uint8_t>(bit_width(points) - 1);
  shape.word_bits = static_cast<uint8_t>(word_bits);
  shape.is_negacyclic = is_negacyclic;
  shape.target = static_cast<uint8_t>(target);
  shape.is_twisted = shape.levels > most_untwisted_levels;
  return shape;
}

/// The order that a plan's roots have.
inline uint64_t root_order(warpmod_ntt_shape shape) noexcept {
  return uint64_t{1} << (shape.levels + shape.is_negacyclic);
}

/// Checks a prime and the caller's own root. With none, it finds the usual one.
inline warpmod_status make_header(warpmod_ntt_shape shape, uint64_t prime, const uint64_t* own_root,
                                  table_header& header) noexcept {
  if (bit_width(prime) > shape.word_bits) return WARPMOD_VALUE_TOO_WIDE;
  if (!prime_field<uint64_t>::accepts(prime)) return WARPMOD_NOT_PRIME;
  const prime_field<uint64_t> field(prime);
  const uint64_t order = root_order(shape);
  if (!field.has_root_of_unity(order)) return WARPMOD_NO_ROOT;
  if (own_root != nullptr) {
    header = {prime, field.reduce(*own_root)};
    return field.pow(*own_root, order / 2) == prime - 1 ? WARPMOD_OK : WARPMOD_BAD_ROOT;
  }
  const bool is_negacyclic = shape.is_negacyclic != 0;
  header = {prime, is_negacyclic ? field.least_root_of_unity(order) : field.root_of_unity(order)};
  return WARPMOD_OK;
}

struct build_outcome {
  warpmod_status status;
  uint64_t refused;  ///< The position of the prime, unless the status is WARPMOD_OK.
};

/// Fills a plan's tables. It checks every prime first, so a refusal is quick. `roots` may be null.
template <class Word>
build_outcome build_tables(warpmod_ntt& plan, void* tables, const uint64_t* primes,
                           const uint64_t* roots) {
  const auto table = [&](uint64_t i) {
    return static_cast<char*>(tables) + i * table_layout{plan.shape}.bytes();
  };
  for (uint64_t i = 0; i < plan.primes; ++i) {
    const uint64_t* const root = roots == nullptr ? nullptr : roots + i;
    const warpmod_status status =
        make_header(plan.shape, primes[i], root, *new (table(i)) table_header);
    if (status != WARPMOD_OK) return {status, i};
  }
  plan.tables = tables;
  for (uint64_t i = 0; i < plan.primes; ++i)
    build_table<Word>(table(i), plan.shape, header_of(plan, i));
  return {WARPMOD_OK, 0};
}

inline bool has_primes(const warpmod_ntt& plan, uint64_t first, uint64_t count) noexcept {
  return count != 0 && first <= plan.primes && count <= plan.primes - first;
}

/// Some of a plan's primes, which it must have.
inline warpmod_ntt select_primes(warpmod_ntt plan, uint64_t first, uint64_t count) noexcept {
  return {table_of(plan, first), count, plan.shape};
}

}  // namespace warpmod::detail
