#pragma once

#include <warpmod/modular/detail/montgomery_form.hpp>
#include <warpmod/modular/detail/word_ring.hpp>

namespace warpmod {

/// A ring for any odd modulus m, up to the full width of T, which is uint32_t or uint64_t.
///
/// An element holds x * 2^W modulo m, in [0, m), where W is that width. A product then needs no
/// division: Montgomery, "Modular multiplication without trial division" (1985). See
/// detail::word_ring for the members.
template <class T>
using montgomery_ring = detail::ring_over<detail::montgomery_form, T, detail::odd_modulus>;

}  // namespace warpmod
