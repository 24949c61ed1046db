#include "tables/tables.hpp"

#include <warpmod/tables/detail/build_plan.hpp>
#include <warpmod/tables/detail/host_build.hpp>
#include <warpmod/tables/detail/pair_listing.hpp>

#include "crate.hpp"
#include "host.hpp"

namespace warpmod::batch {
namespace {

using words_by_size = table<row<sizeof(uint32_t), uint32_t>, row<sizeof(uint64_t), uint64_t>>;

template <unsigned... Bits>
using packed_by_bits = table<row<Bits, packed_table<Bits>>...>;
using packed_tables = packed_by_bits<1, 2, 4, 8, 16, 32>;

/// Calls `visit` with the plan for building a table in `scratch`.
template <class Visit>
warpmod_status with_plan(const warpmod_pow_table* table, void* scratch, Visit visit) {
  if (table == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_row(words_by_size{}, table->word_bytes, [&](auto row) {
    using Word = typename decltype(row)::type;
    return visit(detail::build_plan<Word>{detail::pow_table_builder<Word>::of(*table, scratch)});
  });
}

/// Calls `visit` with the view of a table that is built.
template <class Visit>
warpmod_status with_built(const warpmod_pow_table* table, Visit visit) {
  if (table == nullptr || table->data == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_plan(table, nullptr, [&](auto plan) { return visit(plan.table); });
}

template <search_op Op>
warpmod_status search(const warpmod_pow_table* table, const warpmod_batch* batch) {
  if (table == nullptr || table->data == nullptr || batch == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_row(words{}, batch->type, [&](auto row) {
    using F = find_power<decltype(row)::code, Op>;
    if (table->word_bytes != sizeof(typename F::input)) return WARPMOD_BAD_ARGUMENT;
    return run<F>(typename F::state(*table), *batch);
  });
}

/// Runs the parts of a host_build on the crate's threads.
struct shared_parts {
  warpmod_threads threads;
  uint32_t count;

  template <class Task>
  void operator()(const Task& task) const {
    threads(count, task);
  }
};

closed_range range_of(uint64_t first, uint64_t count) {
  return count == 0 ? closed_range{1, 0} : closed_range{first, first + (count - 1)};
}

}  // namespace

/// A look-up has branches and waits on memory, so vectors would not help it.
template <unsigned Op, class Table, class Value>
struct native_loop<functor<searches, Op, Table, Value>> {
  static void run(const Table& table, const warpmod_batch& batch) {
    native_plain_loop<functor<searches, Op, Table, Value>>(&table, batch);
  }
};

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
  return with_row(words{}, type, [&](auto row) {
    using Word = typename decltype(row)::type;
    using builder = detail::pow_table_builder<Word>;
    if (!detail::fits<Word>(modulus)) return WARPMOD_BAD_ARGUMENT;
    const auto n = static_cast<Word>(modulus);
    const warpmod_status status = builder::check(n, rows, columns);
    if (status == WARPMOD_OK) *table = builder::plan(n, rows, columns).state();
    return status;
  });
}

warpmod_status warpmod_pow_table_bytes(const warpmod_pow_table* table, uint64_t* data,
                                       uint64_t* scratch) {
  if (data == nullptr || scratch == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_plan(table, nullptr, [&](auto builder) {
    *data = builder.table.bytes();
    *scratch = builder.array_bytes();
    return WARPMOD_OK;
  });
}

warpmod_status warpmod_pow_table_build(warpmod_pow_table* table, void* data, void* scratch) {
  return with_plan(table, scratch, [&](auto builder) {
    if (!can_hold<uint64_t>(data, 1) || !can_hold<uint64_t>(scratch, table->size)) {
      return WARPMOD_BAD_ARGUMENT;
    }
    if (overlap(data, builder.table.bytes(), scratch, builder.array_bytes()))
      return WARPMOD_OVERLAP;
    builder.table = builder.table.at(data);
    detail::build_on_this_thread(builder);
    table->data = data;
    return WARPMOD_OK;
  });
}

uint64_t warpmod_build_scratch_bytes(const warpmod_pow_table* table) {
  uint64_t bytes = 0;
  with_plan(table, nullptr, [&](auto plan) { return bytes = plan.scratch_bytes(), WARPMOD_OK; });
  return bytes;
}

void warpmod_build_on_threads(const warpmod_pow_table* table, void* scratch,
                              warpmod_threads threads) {
  with_plan(table, scratch, [&](auto plan) {
    using build = detail::host_build<typename decltype(plan)::word, shared_parts>;
    const uint32_t parts = plan.table.size() >> 16;
    if (parts < 2) return detail::build_on_this_thread(plan), WARPMOD_OK;
    // The books take the place of a device's counts, of which each part has many tiles' worth.
    void* books = static_cast<char*>(scratch) + plan.array_bytes();
    build{plan, parts, static_cast<typename build::books*>(books), {threads, parts}}.run();
    return WARPMOD_OK;
  });
}

void warpmod_build_launches(const warpmod_pow_table* table, void* scratch,
                            warpmod_sink<warpmod_build_step> sink) {
  with_plan(table, scratch, [&](auto plan) {
    plan.for_each_launch(sink);
    return WARPMOD_OK;
  });
}

void warpmod_find_launches(const warpmod_map<warpmod_pow_table>* job, uint64_t resident_blocks,
                           warpmod_sink<warpmod_map<warpmod_pow_table>> sink) {
  with_built(&job->state, [&](auto view) {
    const uint64_t tiles =
        warpmod_map_blocks(&job->batch, cost_of(work::simple), job->state.word_bytes);
    const bool is_staged = view.bytes() <= most_staged_bytes;
    // A block that copies the table should take many tiles, where there are many.
    const uint64_t stagers = detail::greater(detail::lesser(tiles, resident_blocks), tiles / 16);
    sink({is_staged, WARPMOD_BLOCK_THREADS, is_staged ? stagers : tiles, 0, *job});
    return WARPMOD_OK;
  });
}

void warpmod_list_launches(const warpmod_pair_query* query, warpmod_sink<warpmod_pair_query> sink) {
  sink(detail::plan_listing(*query));
}

void warpmod_hit_launches(const warpmod_hit_search* search, warpmod_sink<warpmod_hit_search> sink) {
  constexpr uint64_t tile = WARPMOD_BLOCK_THREADS * values_per_thread;
  sink({0, WARPMOD_BLOCK_THREADS, (search->count + tile - 1) / tile, 0, *search});
}

warpmod_status warpmod_pow_table_find(const warpmod_pow_table* table, const warpmod_batch* batch) {
  return search<finding>(table, batch);
}

warpmod_status warpmod_pow_table_contains(const warpmod_pow_table* table,
                                          const warpmod_batch* batch) {
  return search<containing>(table, batch);
}

bool warpmod_pow_table_has(const warpmod_pow_table* table, uint64_t value) {
  bool has = false;
  with_built(table, [&](auto view) { return has = view.contains(value), WARPMOD_OK; });
  return has;
}

uint32_t warpmod_pow_table_handle(const warpmod_pow_table* table, uint64_t value) {
  uint32_t handle = 0;
  with_built(table, [&](auto view) { return handle = view.find(value), WARPMOD_OK; });
  return handle;
}

void warpmod_pow_table_answer(const warpmod_pair_query* query) {
  with_built(&query->table, [&](auto view) {
    detail::answer_query<typename decltype(view)::word>(*query, 0, 1);
    return WARPMOD_OK;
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
  return with_row(packed_tables{}, bits, [&](auto row) {
    using packed = typename decltype(row)::type;
    using unit = typename packed::unit;
    if (table == nullptr || !can_hold<unit>(data, count) || !can_hold<uint32_t>(values, count)) {
      return WARPMOD_BAD_ARGUMENT;
    }
    if (overlap(data, packed::bytes(count), values, count * sizeof *values)) return WARPMOD_OVERLAP;
    if (!packed::accepts(values, count)) return WARPMOD_VALUE_TOO_WIDE;
    *table = packed::pack(values, count, static_cast<unit*>(data)).state();
    return WARPMOD_OK;
  });
}

warpmod_status warpmod_packed_table_apply(const warpmod_packed_table* table, uint32_t bits,
                                          const warpmod_batch* batch) {
  if (table == nullptr || batch == nullptr || batch->type != WARPMOD_U32) {
    return WARPMOD_BAD_ARGUMENT;
  }
  return with_row(packed_tables{}, bits, [&](auto row) {
    using F = read_packed<decltype(row)::code>;
    if (table->bits != bits || table->per_bank != 0) return WARPMOD_OTHER_PACKING;
    return run<F>(typename F::state(*table), *batch);
  });
}

uint32_t warpmod_packed_table_entry(const warpmod_packed_table* table, uint32_t index) {
  uint32_t entry = 0;
  with_row(packed_tables{}, table->bits, [&](auto row) {
    entry = viewed_as<typename decltype(row)::type>(table)[index];
    return WARPMOD_OK;
  });
  return entry;
}
