// Linear indices to offsets, element by element.
#pragma once

#include <warpmod/division/strided_layout.hpp>

#include "functor.hpp"

namespace warpmod::batch {

/// `Layout` is anything with size() and offset_in().
template <class Layout, class Index, class Method>
struct offsets : rejects_some {
  const Layout& layout;
  uint64_t parameter;  ///< The operand.
  Method method;

  [[nodiscard]] WARPMOD_HD bool accepts(array<Index, 1> x) const {
    return static_cast<uint64_t>(x[0]) < layout.size();
  }

  WARPMOD_HD auto operator()(op<only_op> /*op*/, Index linear) const {
    return layout.offset_in(static_cast<int>(parameter), linear, method);
  }
};

template <unsigned Index, unsigned Offset, int Capacity, int Operands>
using layout = functor<offsets, only_op,
                       strided_layout<type_t<Index>, up_to(Capacity), type_t<Offset>, Operands>,
                       type_t<Index>>;

}  // namespace warpmod::batch
