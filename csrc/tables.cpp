#include "tables.hpp"

#include <warpmod/warpmod.h>
#include <warpmod/tables/detail/pow_table_kernel.hpp>

#include "host.hpp"
#include "launch.h"

namespace warpmod::batch {
namespace {

/// Calls `visit` with the table's builder, which has no scratch memory yet.
template <class Visit>
warpmod_status with_builder(const warpmod_pow_table* table, Visit visit) {
  if (table == nullptr) return WARPMOD_BAD_ARGUMENT;
  if (table->word_bytes == 4)
    return visit(detail::device_build<uint32_t>{{pow_table_view<uint32_t>(*table), nullptr}});
  return visit(detail::device_build<uint64_t>{{pow_table_view<uint64_t>(*table), nullptr}});
}

template <class Visit>
warpmod_status with_built(const warpmod_pow_table* table, Visit visit) {
  if (table == nullptr || table->data == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_builder(table, [&](auto builder) { return visit(builder.table); });
}

template <class Word>
warpmod_status plan(warpmod_pow_table& table, Word modulus, closed_range bases,
                    closed_range exponents) {
  const warpmod_status status = pow_table_builder<Word>::check(modulus, bases, exponents);
  if (status == WARPMOD_OK)
    table = pow_table_builder<Word>::plan(modulus, bases, exponents).state();
  return status;
}

closed_range range_of(uint64_t first, uint64_t count) {
  return count == 0 ? closed_range{1, 0} : closed_range{first, first + (count - 1)};
}

template <class Visit>
warpmod_status with_bits(uint32_t bits, Visit visit) {
  if (bits == 0 || (bits & (bits - 1)) != 0) return WARPMOD_BAD_ARGUMENT;
  return dispatch<6>(static_cast<unsigned>(detail::bit_width(bits) - 1),
                     [&](auto log2) { return visit(read_packed<0, 1 << log2>{}); });
}

}  // namespace
}  // namespace warpmod::batch

using namespace warpmod;
using namespace warpmod::batch;

warpmod_status warpmod_pow_table_plan(warpmod_pow_table* table, warpmod_type type, uint64_t modulus,
                                      uint64_t first_base, uint64_t bases, uint64_t first_exponent,
                                      uint64_t exponents) {
  const closed_range rows = range_of(first_base, bases);
  const closed_range columns = range_of(first_exponent, exponents);
  if (table == nullptr || rows.size() != bases || columns.size() != exponents)
    return WARPMOD_BAD_ARGUMENT;
  if (type == WARPMOD_U64) return plan(*table, modulus, rows, columns);
  if (type != WARPMOD_U32 || !detail::fits<uint32_t>(modulus)) return WARPMOD_BAD_ARGUMENT;
  return plan(*table, static_cast<uint32_t>(modulus), rows, columns);
}

warpmod_status warpmod_pow_table_bytes(const warpmod_pow_table* table, uint64_t* data,
                                       uint64_t* scratch) {
  if (data == nullptr || scratch == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_builder(table, [&](auto builder) {
    *data = builder.table.bytes();
    *scratch = builder.array_bytes();
    return WARPMOD_OK;
  });
}

warpmod_status warpmod_pow_table_build(warpmod_pow_table* table, void* data, void* scratch) {
  return with_builder(table, [&](auto builder) {
    if (data == nullptr || (scratch == nullptr && table->size != 0)) return WARPMOD_BAD_ARGUMENT;
    builder.table = builder.table.at(data);
    builder.scratch = scratch;
    builder.build();
    table->data = data;
    return WARPMOD_OK;
  });
}

void warpmod_device_build_plan(warpmod_device_build* plan, const warpmod_pow_table* table) {
  with_builder(table, [&](auto builder) {
    *plan = {builder.scratch_bytes(), builder.blocks(), static_cast<uint32_t>(builder.steps())};
    return WARPMOD_OK;
  });
}

warpmod_status warpmod_pow_table_find(const warpmod_pow_table* table, const warpmod_batch* batch) {
  return with_built(table, [&](auto view) {
    constexpr unsigned type = sizeof(view.modulus()) == 4 ? WARPMOD_U32 : WARPMOD_U64;
    if (batch == nullptr || batch->type != type) return WARPMOD_BAD_ARGUMENT;
    return run<find_power<0, type>>(view, *batch);
  });
}

warpmod_status warpmod_pow_table_end(const warpmod_pow_table* table, uint32_t handle,
                                     uint32_t* end) {
  return with_built(table, [&](auto view) {
    if (end == nullptr) return WARPMOD_BAD_ARGUMENT;
    *end = handle + view.pairs_at(handle).size();
    return WARPMOD_OK;
  });
}

warpmod_status warpmod_pow_table_pair(const warpmod_pow_table* table, uint32_t position,
                                      uint64_t* base, uint64_t* exponent) {
  return with_built(table, [&](auto view) {
    if (base == nullptr || exponent == nullptr || position >= view.size())
      return WARPMOD_BAD_ARGUMENT;
    const power_pair pair = view.pair(position);
    *base = pair.base;
    *exponent = pair.exponent;
    return WARPMOD_OK;
  });
}

warpmod_status warpmod_packed_table_init(warpmod_packed_table* table, uint32_t bits, void* data,
                                         const uint32_t* values, uint64_t count) {
  if (table == nullptr || (count != 0 && (data == nullptr || values == nullptr)))
    return WARPMOD_BAD_ARGUMENT;
  return with_bits(bits, [&](auto functor) {
    using packed = typename decltype(functor)::state;
    if (!packed::accepts(values, count)) return WARPMOD_VALUE_TOO_WIDE;
    *table = packed::pack(values, count, static_cast<typename packed::unit*>(data)).state();
    return WARPMOD_OK;
  });
}

warpmod_status warpmod_packed_table_apply(const warpmod_packed_table* table, uint32_t bits,
                                          const warpmod_batch* batch) {
  if (table == nullptr || batch == nullptr || batch->type != WARPMOD_U32)
    return WARPMOD_BAD_ARGUMENT;
  return with_bits(bits,
                   [&](auto functor) { return run_erased<decltype(functor)>(table, *batch); });
}
