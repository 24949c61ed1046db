// Single draws, pairs, fills, skips and saved words are all one stream.
#include "check.hpp"

static_assert(normal_draws<float>::accepts({0, 0}) &&
              normal_draws<float>::accepts({1, 4294967087}));
static_assert(!normal_draws<float>::accepts({0, 1}) && !normal_draws<float>::accepts({1, 0}) &&
              !normal_draws<float>::accepts({1, 4294967088}));

template <class T>
TEST_FN void one_stream(checker& check) {
  constexpr int count = 24;
  const mrg32k3a start(check.random());
  T expected[count];
  mrg32k3a by_pairs = start;
  for (int i = 0; i < count; i += 2) {
    const array<T, 2> pair = normal_draws<T>::pair(by_pairs);
    expected[i] = pair[0];
    expected[i + 1] = pair[1];
  }

  mrg32k3a generator = start;
  normal_draws<T> normal;
  for (int done = 0; done < count;) {
    const int step = detail::lesser(static_cast<int>(check.random() % 6), count - done);
    T found[6]{};
    const uint64_t way = check.random() % 3;
    if (way == 0) normal.skip(generator, step);
    if (way == 1) normal.fill(generator, found, step);
    for (int i = 0; way == 2 && i < step; ++i) found[i] = normal(generator);
    for (int i = 0; way != 0 && i < step; ++i) CHECK(found[i] == expected[done + i]);
    done += step;
    CHECK(found[step] == 0 && normal.has_spare() == (done % 2 != 0));
    generator = mrg32k3a::from_words(generator.to_words());
    normal = normal_draws<T>::from_words(normal.to_words());
  }
  CHECK(generator == by_pairs && generator != start);

  normal(generator);
  normal.reset();
  CHECK(!normal.has_spare() && normal.to_words()[0] == 0 && normal.to_words()[1] == 0);
}

TEST_FN void run(checker& check) {
  for (int i = 0; i < trials(300); ++i) {
    one_stream<float>(check);
    one_stream<double>(check);
  }
}
