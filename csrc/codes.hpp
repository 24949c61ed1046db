// From the C ABI's enumerators to C++ types. An enumerator's number means nothing.
#pragma once

#include <warpmod/batch.h>
#include <warpmod/detail/traits.hpp>
#include <warpmod/division/index23.hpp>
#include <warpmod/division/index52.hpp>
#include <warpmod/method.hpp>
#include <warpmod/uint128.hpp>

namespace warpmod::batch {

using detail::choose_t;

template <unsigned Code, class Type>
struct row {
  static constexpr unsigned code = Code;
  using type = Type;
};

template <class... Rows>
struct table {};

/// The row of `Table` that has `Code`. It does not compile if there is none.
template <unsigned Code, class Table>
struct row_in;
template <unsigned Code, class First, class... Rest>
struct row_in<Code, table<First, Rest...>>
    : choose_t<First::code == Code, First, row_in<Code, table<Rest...>>> {};

using types = table<row<WARPMOD_U8, uint8_t>, row<WARPMOD_I8, int8_t>,      //
                    row<WARPMOD_U16, uint16_t>, row<WARPMOD_I16, int16_t>,  //
                    row<WARPMOD_U32, uint32_t>, row<WARPMOD_I32, int32_t>,  //
                    row<WARPMOD_U64, uint64_t>, row<WARPMOD_I64, int64_t>,  //
                    row<WARPMOD_U128, uint128>, row<WARPMOD_I128, int128>,  //
                    row<WARPMOD_INDEX23, index23>, row<WARPMOD_INDEX52, index52>>;

/// The C++ type of a warpmod_type.
template <unsigned Type>
using type_t = typename row_in<Type, types>::type;

/// Some rows of `types`.
template <unsigned... Types>
using types_among = table<row<Types, type_t<Types>>...>;

using registers = types_among<WARPMOD_U32, WARPMOD_I32, WARPMOD_U64, WARPMOD_I64>;
using full_words =
    types_among<WARPMOD_U32, WARPMOD_I32, WARPMOD_U64, WARPMOD_I64, WARPMOD_U128, WARPMOD_I128>;
using words = types_among<WARPMOD_U32, WARPMOD_U64>;

/// The tag of the warpmod_method that a kernel is built for.
template <unsigned Method>
using method_t =
    typename row_in<Method,
                    table<row<WARPMOD_INTEGER, integer_t>, row<WARPMOD_FP64, fp64_t>>>::type;

}  // namespace warpmod::batch
