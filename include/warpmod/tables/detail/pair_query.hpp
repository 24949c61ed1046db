// The argument of the kernel that lists one value's pairs, for a host that cannot read the table.
#pragma once

#include <warpmod/state.h>

/// The room of a first query. Most values have no more pairs, and need no second one.
enum warpmod_query_room : unsigned { WARPMOD_FIRST_QUERY_ROOM = 255 };

struct warpmod_pair_query {
  warpmod_pow_table table;
  warpmod_u64 key;  ///< A value, or a handle.
  bool is_handle;
  warpmod_u64 room;     ///< How many pairs `answer` has room for.
  warpmod_u64* answer;  ///< How many there are, and then the base and the exponent of each.
};
