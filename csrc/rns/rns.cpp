#include <warpmod/transforms/detail/rns/host.hpp>
#include <warpmod/transforms/detail/rns/launch.hpp>
#include <warpmod/transforms/detail/rns/setup.hpp>

#include "arrays.hpp"
#include "crate.hpp"
#include "dispatch.hpp"
#include "vectors.hpp"

namespace warpmod::batch {
namespace {

using detail::moduli_span;

/// The model of a GPU: a row's dot product from the tensor cores' own fragments, chunk by chunk.
struct dot_by_planes {
  template <class Word>
  Word operator()(const detail::rns_table<Word>& table, uint32_t target, const Word* row) const {
    const detail::plane_modulus<Word>& p = table.plane_moduli()[target];
    const uint32_t row_bytes = table.sources * uint32_t{sizeof(Word)};
    const uint32_t chunk_bytes = table.chunk_steps * table.step_words * uint32_t{sizeof(Word)};
    Word total = 0;
    for (uint32_t first = 0; first < row_bytes; first += chunk_bytes) {
      array<uint32_t, sizeof(Word)> sums{};
      for (uint32_t i = first; i < detail::lesser(first + chunk_bytes, row_bytes); ++i) {
        const uint32_t x = byte_of(row[i / sizeof(Word)], i % sizeof(Word));
        for (int plane = 0; plane < table.planes; ++plane) {
          sums[plane] += x * byte_of(table.fragment(target, i / 8, plane), i % 8);
        }
      }
      total = detail::add_mod(total, p.reduce(sums), p.modulus());
    }
    return total;
  }

  static uint32_t byte_of(uint64_t word, uint64_t i) { return (word >> (8 * i)) & 0xff; }
};

template <class Word>
detail::basis_verdict check_list(moduli_span moduli) {
  if (!can_hold<uint64_t>(moduli.values, moduli.count)) return {WARPMOD_BAD_ARGUMENT, {}};
  return detail::check_basis<Word>(moduli);
}

/// From one list for a basis, or from two for a conversion.
template <class... Lists>
warpmod_status init(warpmod_rns_table* table, warpmod_type type, void* data, uint64_t* bytes,
                    Lists... lists) {
  if (table == nullptr || bytes == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_row(words{}, type, [&](auto row) {
    using Word = typename decltype(row)::type;
    for (const moduli_span list : {lists...}) {
      const warpmod_status status = check_list<Word>(list).status;
      if (status != WARPMOD_OK) return status;
    }
    const detail::rns_builder<Word> builder(lists...);
    const uint64_t needed = builder.plan().bytes();
    if (data != nullptr && (!can_hold<uint64_t>(data, 1) || *bytes < needed)) {
      return WARPMOD_BAD_ARGUMENT;
    }
    *table = data == nullptr ? builder.plan() : builder.build(data);
    *bytes = needed;
    return WARPMOD_OK;
  });
}

/// `limbs` is the length of each long number, or null for the table's own.
warpmod_status apply(warpmod_rns_op op, const warpmod_rns_table* table, const void* input,
                     void* output, uint64_t points, uint64_t polynomials,
                     const uint64_t* limbs = nullptr) {
  if (table == nullptr || table->data == nullptr) return WARPMOD_BAD_ARGUMENT;
  if ((table->limbs == 0) != (op == WARPMOD_RNS_CONVERT)) return WARPMOD_BAD_ARGUMENT;
  const warpmod_rns_job job{*table, input,       output,
                            points, polynomials, limbs != nullptr ? *limbs : table->limbs};
  const warpmod_status status = detail::check_rns_job(op, job);
  return status != WARPMOD_OK
             ? status
             : warpmod_rns_run(op, &job, 0, points * polynomials, WARPMOD_AUTOMATIC);
}

template <class Word>
warpmod_status run_part(warpmod_rns_op op, const warpmod_rns_job& job, uint64_t first, uint64_t end,
                        warpmod_method method) {
  return with_method<true>(
      method, [&] { on_this_cpu([&] { detail::run_rns_on_host<Word>(op, job, first, end); }); },
      [&](auto /*either*/) {
        detail::run_rns_on_host<Word>(op, job, first, end, dot_by_planes{});
      });
}

}  // namespace
}  // namespace warpmod::batch

using namespace warpmod::batch;

warpmod_status warpmod_rns_check(warpmod_type type, const uint64_t* moduli, size_t count,
                                 uint64_t* sharing) {
  if (sharing == nullptr) return WARPMOD_BAD_ARGUMENT;
  return with_row(words{}, type, [&](auto row) {
    const auto verdict = check_list<typename decltype(row)::type>({moduli, count});
    sharing[0] = verdict.sharing[0];
    sharing[1] = verdict.sharing[1];
    return verdict.status;
  });
}

warpmod_status warpmod_rns_basis_init(warpmod_rns_table* table, warpmod_type type,
                                      const uint64_t* moduli, size_t count, void* data,
                                      uint64_t* bytes) {
  return init(table, type, data, bytes, moduli_span{moduli, count});
}

warpmod_status warpmod_rns_conversion_init(warpmod_rns_table* table, warpmod_type type,
                                           const uint64_t* from, size_t from_count,
                                           const uint64_t* to, size_t to_count, void* data,
                                           uint64_t* bytes) {
  return init(table, type, data, bytes, moduli_span{from, from_count}, moduli_span{to, to_count});
}

warpmod_status warpmod_rns_decompose(const warpmod_rns_table* table, const uint64_t* limbs,
                                     void* residues, uint64_t points, uint64_t polynomials) {
  return apply(WARPMOD_RNS_DECOMPOSE, table, limbs, residues, points, polynomials);
}

warpmod_status warpmod_rns_decompose_with_length(const warpmod_rns_table* table,
                                                 const uint64_t* limbs, uint64_t length,
                                                 void* residues, uint64_t points,
                                                 uint64_t polynomials) {
  return apply(WARPMOD_RNS_DECOMPOSE, table, limbs, residues, points, polynomials, &length);
}

warpmod_status warpmod_rns_compose(const warpmod_rns_table* table, const void* residues,
                                   uint64_t* limbs, uint64_t points, uint64_t polynomials) {
  return apply(WARPMOD_RNS_COMPOSE, table, residues, limbs, points, polynomials);
}

warpmod_status warpmod_rns_convert(const warpmod_rns_table* table, const void* input, void* output,
                                   uint64_t points, uint64_t polynomials) {
  return apply(WARPMOD_RNS_CONVERT, table, input, output, points, polynomials);
}

warpmod_status warpmod_rns_run(warpmod_rns_op op, const warpmod_rns_job* job, uint64_t first,
                               uint64_t end, warpmod_method method) {
  const auto run = job->table.word_bytes == 4 ? run_part<uint32_t> : run_part<uint64_t>;
  return run(op, *job, first, end, method);
}

void warpmod_rns_launches(warpmod_rns_op op, const warpmod_rns_job* job,
                          warpmod_sink<warpmod_rns_job> sink) {
  sink(warpmod::detail::plan_rns_launch(op, *job));
}
