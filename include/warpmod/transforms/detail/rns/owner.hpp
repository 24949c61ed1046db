// A table in host memory, and the refusals of its set-up.
#pragma once

#include <string>
#include <vector>

#include <warpmod/detail/host_memory.hpp>
#include <warpmod/detail/number_list.hpp>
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

template <class T>
class rns_owner {
  static_assert(is_unsigned<T> && is_full_word<T>,
                "warpmod: a modulus is a uint32_t or a uint64_t");

 public:
  using word = word_t<T>;

  /// From one list of moduli for a basis, or from two for a conversion.
  template <class... Lists>
  explicit rns_owner(const number_list<T>& moduli, const Lists&... targets) {
    const rns_builder<word> builder{checked_basis<word>(moduli), checked_basis<word>(targets)...};
    plan_ = builder.plan();
    if (!host_has_room(plan_.bytes())) throw setup_error(out_of_memory("host"));
    try {
      data_.resize((plan_.bytes() + 7) / 8);
    } catch (const std::bad_alloc&) {
      throw setup_error(out_of_memory("host"));
    }
    builder.build(data_.data());
  }

  [[nodiscard]] rns_table<word> table() const noexcept {
    rns_table<word> table = plan_;
    table.data = data_.data();
    return table;
  }

  [[nodiscard]] std::string out_of_memory(const std::string& place) const {
    return "no " + place + " memory for a table of " + std::to_string(plan_.bytes()) + " bytes";
  }

 private:
  rns_table<word> plan_{};
  std::vector<uint64_t> data_;
};

/// Stops if a count is negative.
template <class Points, class Polynomials>
warpmod_rns_job make_rns_job(const warpmod_rns_table& table, const void* input, void* output,
                             Points points, Polynomials polynomials) noexcept {
  return {table, input, output, checked_count(points), checked_count(polynomials)};
}

}  // namespace warpmod::detail
