// What a basis and a conversion share, on the host and on a device.
#pragma once

#include <vector>

#include <warpmod/detail/number_list.hpp>
#include <warpmod/transforms/detail/host_tables.hpp>
#include <warpmod/transforms/detail/rns/host.hpp>
#include <warpmod/transforms/detail/rns/setup.hpp>

namespace warpmod::detail {

/// Throws unless the moduli are a basis.
template <class Word>
moduli_span checked_basis(const std::vector<uint64_t>& moduli) {
  using std::to_string;
  const moduli_span span{moduli.data(), moduli.size()};
  const auto [status, sharing] = check_basis<Word>(span);
  switch (status) {
    case WARPMOD_OK: return span;
    case WARPMOD_BAD_BASIS_SIZE:
      throw setup_error("a basis has from 1 to 1024 moduli, not " + to_string(span.count));
    case WARPMOD_SHARED_FACTOR:
      throw setup_error("the moduli " + to_string(sharing[0]) + " and " + to_string(sharing[1]) +
                        " share the factor " + to_string(warpmod::gcd(sharing[0], sharing[1])));
    default: throw setup_error("a modulus of the basis is 0");
  }
}

/// device_rns_basis.cuh has the same for a device.
template <class T, warpmod_rns_op Op>
void run_rns(const host_tables& /*tables*/, const warpmod_rns_job& job,
             host_tables::stream /*none*/) {
  run_rns_on_host<T>(Op, job, 0, job.points * job.polynomials);
}

template <class T, class Tables>
class rns_owner {
  static_assert(is_unsigned<T> && is_full_word<T>,
                "warpmod: a modulus is a uint32_t or a uint64_t");
  using word = word_t<T>;

 public:
  /// From one list of moduli for a basis, or from two for a conversion.
  template <class... Lists>
  explicit rns_owner(typename Tables::stream stream, const Lists&... lists)
      : rns_owner(rns_builder<word>{checked_basis<word>(lists)...}, stream) {}

  [[nodiscard]] uint32_t limbs() const noexcept { return table_.limbs; }

  template <warpmod_rns_op Op, class Length, class Points, class Polynomials>
  auto run(const void* input, void* output, Length limbs, Points points, Polynomials polynomials,
           typename Tables::stream stream) const {
    if (is_negative(+limbs) || is_negative(+points) || is_negative(+polynomials))
      throw setup_error("a count is negative");
    const warpmod_rns_job job{table_,
                              input,
                              output,
                              checked_count(points),
                              checked_count(polynomials),
                              checked_count(limbs)};
    const warpmod_status status = check_rns_job(Op, job);
    if (status == WARPMOD_OVERLAP) throw setup_error("the input and the output overlap");
    if (status != WARPMOD_OK)
      throw setup_error("an array is null, misaligned or too long for any memory");
    return run_rns<T, Op>(tables_, job, stream);
  }

 private:
  rns_owner(const rns_builder<word>& builder, typename Tables::stream stream)
      : table_(builder.plan()),
        tables_(builder.plan().bytes(), 0, stream, [&](void* memory) { builder.build(memory); }) {
    table_.data = tables_.get();
  }

  warpmod_rns_table table_;
  Tables tables_;
};

}  // namespace warpmod::detail
