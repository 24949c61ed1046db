// The forms of strided_layout that only C++ has: fixed ranks, constant expressions and lists.
#include "check.hpp"

using cube = strided_layout<int, 3>;
static_assert(cube({2, 3, 4}, {1, 2, 6}, last_fastest).offset(23) == 23);
static_assert(cube({2, 3, 4}, {1, 2, 6}, last_fastest).coordinates(6)[2] == 2);
static_assert(cube({2, 3, 4}, {1, 2, 6}, first_fastest).coordinates(6)[2] == 1);
static_assert(cube({2, 3, 4}, {1, 2, 6}, last_fastest).offset({1, 4, 12})[1] == 2);
static_assert(strided_layout<long, 3>().coordinates(0, integer)[0] == 0);
static_assert(strided_layout<long, 3>().coordinates(0, integer)[2] == 0);
static_assert(cube().size() == 1 && cube().offset(0) == 0 && cube().rank() == 3);
static_assert(strided_layout<int, up_to(25)>({}, {}, last_fastest).size() == 1);
static_assert(!cube::accepts({2, 3}, {1, 2}) && !cube::accepts({2, 3, 4}, {1, 2}));
static_assert(cube::check({2, -3, 4}, {1, 2, 6}) == WARPMOD_NEGATIVE_EXTENT);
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

/// A random shape of up to 2^Bits elements, whose axes often continue one another in one operand or
/// in both, against plain remainders.
template <class Index, int Rank, int Bits>
TEST_FN void merging(checker& check) {
  constexpr int rank = 5;
  int64_t extents[rank];
  int64_t strides[2][rank];
  int64_t size = 1;
  for (int k = 0; k < rank; ++k) {
    const uint64_t most = ((uint64_t{1} << Bits) - 1) / static_cast<uint64_t>(size);
    const uint64_t wanted = check.edgy<uint64_t>() >> check.random() % 64;
    extents[k] = static_cast<int64_t>(wanted % most + 1);
    size *= extents[k];
    for (auto& list : strides) {
      const bool continues = k > 0 && check.random() % 4 != 0;
      list[k] = continues ? list[k - 1] * extents[k - 1] : check.edgy<int8_t>();
    }
  }
  const strided_layout<Index, Rank, int64_t, 2> layout(extents, {strides[0], strides[1]},
                                                       first_fastest);
  WARPMOD_NO_UNROLL
  for (int i = 0; i < 4; ++i) {
    const int64_t linear = i == 0 ? size - 1 : static_cast<int64_t>(check.random() >> 1) % size;
    const array<Index, rank> at[] = {layout.coordinates(linear, integer),
                                     layout.coordinates(linear, fp64)};
    int64_t expected[2] = {};
    int64_t rest = linear;
    for (int k = 0; k < rank; rest /= extents[k++]) {
      const int64_t coordinate = rest % extents[k];
      CHECK(detail::equal(at[0][k], coordinate) && at[1][k] == at[0][k]);
      for (int j = 0; j < 2; ++j) expected[j] += coordinate * strides[j][k];
    }
    const int64_t several[] = {0, linear, linear};
    const auto by_integers = layout.offsets(several, integer);
    const auto by_fp64 = layout.offsets(several, fp64);
    for (int j = 0; j < 2; ++j) {
      CHECK(by_integers[0][j] == 0 && by_integers[1][j] == expected[j]);
      CHECK(by_fp64[0][j] == 0 && by_fp64[2][j] == expected[j]);
      CHECK(layout.offsets(linear, integer)[j] == expected[j]);
      CHECK(layout.offsets(linear, fp64)[j] == expected[j]);
    }
  }
}

TEST_FN void run(checker& check) {
  WARPMOD_NO_UNROLL
  for (int i = 0; i < trials(1000); ++i) {
    merging<unsigned, 5, 32>(check);
    merging<int, up_to(5), 24>(check);
    merging<long, up_to(5), 52>(check);
    merging<long, 5, 34>(check);
  }
  for (const dimension_order order : array<dimension_order, 2>{first_fastest, last_fastest}) {
    walk_all<strided_layout<int, 4, int, 2>, strided_layout<int, up_to(25), long, 2>,
             strided_layout<long, 4, long, 2>>(check, order);
  }
}
