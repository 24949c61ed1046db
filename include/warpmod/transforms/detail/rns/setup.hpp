// Checking moduli and filling a table, on the host. Nothing here allocates, so the C ABI shares it.
#pragma once

#include <cstring>
#include <new>

#include <warpmod/modular/gcd.hpp>
#include <warpmod/transforms/detail/rns/table.hpp>

namespace warpmod::detail {

struct moduli_span {
  const uint64_t* values;
  uint64_t count;
};

struct basis_verdict {
  warpmod_status status;
  uint64_t sharing[2];  ///< With WARPMOD_SHARED_FACTOR, the first two moduli that do.
};

template <class Word>
basis_verdict check_basis(moduli_span q) noexcept {
  if (q.count == 0 || q.count > most_rns_moduli) return {WARPMOD_BAD_BASIS_SIZE, {}};
  for (uint64_t i = 0; i < q.count; ++i) {
    const warpmod_status status = fast_modulus<Word>::check(q.values[i]);
    if (status != WARPMOD_OK) return {status, {}};
    // One gcd, with the product of the earlier moduli, nearly always settles it.
    const fast_modulus<uint64_t> m(q.values[i]);
    uint64_t earlier = 1;
    for (uint64_t k = 0; k < i; ++k) earlier = m.mul(earlier, q.values[k], integer);
    if (warpmod::gcd(earlier, q.values[i]) == 1) continue;
    for (uint64_t k = 0; k < i; ++k) {
      if (warpmod::gcd(q.values[k], q.values[i]) == 1) continue;
      return {WARPMOD_SHARED_FACTOR, {q.values[k], q.values[i]}};
    }
  }
  return {WARPMOD_OK, {}};
}

/// Q, the product of a basis.
struct basis_product {
  uint64_t limbs[most_rns_moduli]{1};
  uint32_t length = 1;

  explicit basis_product(moduli_span q) noexcept {
    for (uint64_t i = 0; i < q.count; ++i) {
      uint64_t carry = 0;
      for (uint32_t k = 0; k < length; ++k) {
        const uint128 sum = mad_wide(limbs[k], q.values[i], carry);
        limbs[k] = sum.low;
        carry = sum.high;
      }
      if (carry != 0) limbs[length++] = carry;
    }
  }
};

/// Fills a table from bases that `check_basis` has passed. They must outlive it.
template <class Word>
class rns_builder {
 public:
  /// For a basis.
  explicit rns_builder(moduli_span q) noexcept : rns_builder(q, q) {
    const uint32_t limbs = basis_product(q).length;
    table_ = rns_table<Word>::plan(limbs * table_.octet_words, table_.targets, limbs);
  }

  /// For a conversion.
  rns_builder(moduli_span from, moduli_span to) noexcept
      : table_(rns_table<Word>::plan(low_half(from.count), low_half(to.count), 0)),
        from_(from),
        to_(to) {}

  /// The table's sizes, with no data.
  [[nodiscard]] const rns_table<Word>& plan() const noexcept { return table_; }

  /// `data` has `plan().bytes()` bytes, and is aligned to 8.
  rns_table<Word> build(void* data) const noexcept {
    rns_table<Word> table = table_;
    table.data = std::memset(data, 0, table.bytes());
    for (uint32_t i = 0; i < from_.count; ++i) table.scales()[i] = scale(i);
    for (uint32_t j = 0; j < table.targets; ++j) {
      const auto& p = *new (table.target_moduli() + j) fast_modulus<Word>(to_.values[j]);
      new (table.plane_moduli() + j) plane_modulus<Word>(p.modulus());
      if (table.limbs == 0) {
        set_to_cofactors(table.weights(j), p);
      } else {
        set_to_places(table.weights(j), p);
      }
      split_into_planes(table, j);
    }
    if (table.limbs != 0) set_cofactor_rows(table);
    return table;
  }

 private:
  [[nodiscard]] rns_scale<Word> scale(uint32_t i) const noexcept {
    const fast_modulus<Word> q(from_.values[i]);
    Word cofactor = 1;
    for (uint32_t k = 0; k < from_.count; ++k) {
      if (k != i) cofactor = q.mul(cofactor, from_.values[k]);
    }
    const auto [factor, ratio] = with_ratio(q.inverse(cofactor).value, q.state());
    return {0 - q.modulus(), factor, ratio};
  }

  /// Q / q[i] is the product of the moduli before i, times that of those after it.
  void set_to_cofactors(Word* weights, const fast_modulus<Word>& p) const noexcept {
    Word before = 1;
    for (uint32_t i = 0; i < table_.sources; ++i) {
      weights[i] = before;
      before = p.mul(before, from_.values[i]);
    }
    Word after = 1;
    for (uint32_t i = table_.sources; i-- > 0;) {
      weights[i] = p.mul(weights[i], after);
      after = p.mul(after, from_.values[i]);
    }
  }

  void set_to_places(Word* weights, const fast_modulus<Word>& p) const noexcept {
    weights[0] = p.reduce(1U);
    for (uint32_t i = 1; i < table_.sources; ++i) {
      weights[i] = p.mul(weights[i - 1], p.state().radix);
    }
  }

  /// Byte b of a source has the place 256^b times its weight.
  static void split_into_planes(const rns_table<Word>& table, uint32_t target) noexcept {
    for (uint32_t source = 0; source < table.sources; ++source) {
      Word place = table.weights(target)[source];
      for (uint32_t b = 0; b < sizeof(Word); ++b) {
        const uint32_t byte = source * uint32_t{sizeof(Word)} + b;
        for (int plane = 0; plane < table.planes; ++plane) {
          const uint64_t part = table.plane_moduli()[target].plane_of(place, plane);
          table.fragment(target, byte / 8, plane) |= part << (8 * (byte % 8));
        }
        place = table.target_moduli()[target].mul(place, 256U);
      }
    }
  }

  void set_cofactor_rows(const rns_table<Word>& table) const noexcept {
    const basis_product product(from_);
    uint64_t* row = table.cofactors();
    for (uint32_t i = 0; i < from_.count; ++i, row += table.row_limbs()) {
      const warpmod_modulus64 q = make_modulus(from_.values[i]);
      uint64_t remainder = 0;
      for (uint32_t k = product.length; k-- > 0;) {
        const auto digit = divide_two_words({product.limbs[k], remainder}, q);
        row[k] = digit.first;
        remainder = digit.second;
      }
    }
    bool borrows = false;
    for (uint32_t k = 0; k < table.row_limbs(); ++k) {
      const uint64_t limb = k < product.length ? product.limbs[k] : 0;
      row[k] = 0 - limb - uint64_t{borrows};
      borrows = borrows || limb != 0;
    }
  }

  rns_table<Word> table_;
  moduli_span from_;
  moduli_span to_;
};

}  // namespace warpmod::detail
