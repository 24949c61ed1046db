// Look-ups in power tables and packed tables, element by element.
#pragma once

#include <warpmod/tables/packed_table.hpp>
#include <warpmod/tables/pow_table_view.hpp>

#include "functor.hpp"

namespace warpmod::batch {

/// The largest power table that a batch of look-ups stages in shared memory.
inline constexpr uint32_t most_staged_bytes = 28 * 1024;

enum search_op : unsigned { finding, containing };

template <class Table, class Value, class Method>
struct searches : takes_everything {
  const Table& table;
  uint64_t parameter;
  Method method;

  WARPMOD_HD uint32_t operator()(op<finding> /*op*/, Value value) const {
    return table.find(value);
  }
  WARPMOD_HD bool operator()(op<containing> /*op*/, Value value) const {
    return table.contains(value);
  }
};

template <unsigned Type, search_op Op = finding>
using find_power = functor<searches, Op, pow_table_view<type_t<Type>>, type_t<Type>>;

/// The values that each thread of `find_hits` takes.
inline constexpr uint32_t values_per_thread = 4;

template <class Table, class Index, class Method>
struct reads : rejects_some {
  const Table& table;
  uint64_t parameter;
  Method method;

  [[nodiscard]] WARPMOD_HD bool accepts(array<Index, 1> x) const { return x[0] < table.size(); }

  WARPMOD_HD uint32_t operator()(op<only_op> /*op*/, Index i) const {
    return accepts({i}) ? table[i] : 0;
  }
};

template <int Bits>
using read_packed = functor<reads, only_op, packed_table<Bits>, uint32_t>;

}  // namespace warpmod::batch
