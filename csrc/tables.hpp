// Look-ups in power tables and packed tables, as functors.
#pragma once

#include <warpmod/tables/packed_table.hpp>
#include <warpmod/tables/pow_table_view.hpp>

#include "functor.hpp"

namespace warpmod::batch {

template <unsigned /*Op*/, unsigned Type>
struct find_power : signature<pow_table_view<type_t<Type>>, type_t<Type>, 1, uint32_t> {
  template <class Method>
  WARPMOD_HD static array<uint32_t, 1> apply(const pow_table_view<type_t<Type>>& table,
                                             array<type_t<Type>, 1> x, uint64_t /*parameter*/,
                                             Method /*method*/) {
    return {table.find(x[0])};
  }
};

template <unsigned /*Op*/, int Bits>
struct read_packed : signature<packed_table<Bits>, uint32_t, 1> {
  static constexpr bool rejects = true;

  WARPMOD_HD static bool accepts(packed_table<Bits> table, array<uint32_t, 1> x) {
    return x[0] < table.size();
  }

  template <class Method>
  WARPMOD_HD static array<uint32_t, 1> apply(packed_table<Bits> table, array<uint32_t, 1> x,
                                             uint64_t /*parameter*/, Method /*method*/) {
    return {accepts(table, x) ? table[x[0]] : 0};
  }
};

}  // namespace warpmod::batch
