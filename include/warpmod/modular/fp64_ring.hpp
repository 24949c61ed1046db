// Rings whose products find their quotient on the FP64 pipe.
#pragma once

#include <warpmod/modular/detail/double_ring.hpp>
#include <warpmod/modular/detail/plain_ring.hpp>
#include <warpmod/modular/ring.hpp>

namespace warpmod {

/// The fastest ring where FP64 is fast: for any modulus below 2^31 with uint32_t, whose elements
/// are plain residues, or below 2^50 with uint64_t, whose elements are doubles.
template <class T>
using fp64_ring =
    detail::choose_t<detail::is_narrow<T>, detail::plain_ring<T, detail::modulus_of_bits<31>>,
                     detail::double_ring<T>>;

}  // namespace warpmod
