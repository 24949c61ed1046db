// The forms of strided_layout that only C++ has: fixed ranks, constant expressions and lists.
#include "check.hpp"

using cube = strided_layout<int, 3>;
static_assert(cube({2, 3, 4}, {1, 2, 6}, last_fastest).offset(23) == 23);
static_assert(cube({2, 3, 4}, {1, 2, 6}, last_fastest).coordinates(6)[2] == 2);
static_assert(cube({2, 3, 4}, {1, 2, 6}, first_fastest).coordinates(6)[2] == 1);
static_assert(cube().size() == 1 && cube().offset(0) == 0 && cube().rank() == 3);
static_assert(strided_layout<int, up_to(25)>({}, {}, last_fastest).size() == 1);
static_assert(!cube::accepts({2, 3}, {1, 2}) && !cube::accepts({2, 3, 4}, {1, 2}));
static_assert(!strided_layout<long, 1>::accepts({2}, {~0ULL}));
static_assert(strided_layout<long, 1>::accepts({1}, {~0ULL}));
static_assert(sizeof(strided_layout<long, up_to(25), long, 4>) < 4096, "fits in kernel arguments");

template <class Layout, class Method>
TEST_FN void walk(checker& check, dimension_order order, Method method) {
  const int extents[] = {3, 1, 4, 5};
  const long forward[] = {20, 999, 5, 1};
  const short mixed[] = {-1, 7, 0, 3};
  const Layout layout(extents, {forward, {+mixed, 4}}, order);
  CHECK(layout.size() == 60 && layout.rank() == 4);
  WARPMOD_NO_UNROLL
  for (int i = 0; i < 60; ++i) {
    const auto at = layout.coordinates(i, method);
    const auto offsets = layout.offsets(i, method);
    const auto linear =
        order == last_fastest ? (at[0] * 4 + at[2]) * 5 + at[3] : (at[3] * 4 + at[2]) * 3 + at[0];
    CHECK(linear == i && at[0] < 3 && at[1] == 0 && at[2] < 4 && at[3] < 5);
    CHECK(offsets[0] == at[0] * 20 + at[2] * 5 + at[3] && offsets[1] == at[3] * 3 - at[0]);
    CHECK(layout.offset_in(i % 2, i, method) == offsets[i % 2]);
  }
}

template <class... Layouts>
WARPMOD_HD void walk_all(checker& check, dimension_order order) {
  (walk<Layouts>(check, order, integer), ...);
  (walk<Layouts>(check, order, fp64), ...);
}

TEST_FN void run(checker& check) {
  for (const dimension_order order : array<dimension_order, 2>{first_fastest, last_fastest}) {
    walk_all<strided_layout<int, 4, int, 2>, strided_layout<int, up_to(25), long, 2>,
             strided_layout<long, 4, long, 2>>(check, order);
  }
}
