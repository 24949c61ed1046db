#include <warpmod/random/detail/drawing.hpp>
#include <warpmod/random/detail/fill_plan.hpp>

#include "crate.hpp"
#include "host.hpp"
#include "random/lanes.hpp"

using namespace warpmod;
using namespace warpmod::batch;

namespace {

/// Why `state` is no generator's, if it is not.
warpmod_status check_state(const warpmod_mrg32k3a* state) {
  if (state == nullptr) return WARPMOD_BAD_ARGUMENT;
  return mrg32k3a::check(viewed_as<mrg32k3a>(state).to_words());
}

template <unsigned Draw>
auto next(warpmod_mrg32k3a* state) {
  mrg32k3a generator = viewed_as<mrg32k3a>(state);
  const auto value = detail::next_draw<Draw>(generator, integer);
  *state = generator.state();
  return value;
}

/// Writes as many whole blocks of draws as `count` holds, and returns how many draws that is.
template <unsigned Draw, class T>
uint64_t fill_blocks(mrg32k3a& generator, T* output, uint64_t count) {
  const uint64_t whole = count - count % integer_block::size;
  for (T* block = output; block != output + whole; block += integer_block::size) {
    const integer_block z(generator);
    for (uint32_t i = 0; i < integer_block::size;) {
      if constexpr (detail::is_normal(Draw)) {
        for (const T value : detail::normal_pair<T>({z[i], z[i + 1]})) block[i++] = value;
      } else {
        block[i] = detail::draw_from<Draw>(z[i], integer);
        ++i;
      }
    }
  }
  return whole;
}

/// Writes `count` draws, and moves the generator and the spare past them. A model of a GPU's FP64
/// method takes one step at a time.
template <unsigned Draw, class T, class Method>
void fill(warpmod_mrg32k3a* state, uint32_t* spare, T* output, uint64_t count, Method method) {
  mrg32k3a generator = viewed_as<mrg32k3a>(state);
  uint64_t done = 0;
  if constexpr (detail::is_normal(Draw)) {
    auto normal = normal_draws<T>::from_words({spare[0], spare[1]});
    if (count != 0 && normal.has_spare()) output[done++] = normal(generator);
    if (!Method::uses_fp64) done += fill_blocks<Draw>(generator, output + done, count - done);
    normal.fill(generator, output + done, count - done, method);
    for (int i = 0; i < 2; ++i) spare[i] = normal.to_words()[i];
  } else {
    if (!Method::uses_fp64) done = fill_blocks<Draw>(generator, output, count);
    for (; done < count; ++done) output[done] = detail::next_draw<Draw>(generator, method);
  }
  *state = generator.state();
}

/// As `viewed_as`, for a value that is changed in place.
template <class Value, class State>
Value& changed_as(State* state) {
  return *reinterpret_cast<Value*>(state);
}

template <class T>
struct normal_calls {
  using draws = normal_draws<T>;

  static warpmod_status from_words(warpmod_normal_draws* state, const uint32_t* two_words) {
    const array<uint32_t, 2> words{two_words[0], two_words[1]};
    const warpmod_status status = draws::check(words);
    if (status == WARPMOD_OK) *state = draws::from_words(words).state();
    return status;
  }

  static T single(warpmod_normal_draws* state, warpmod_mrg32k3a* generator) {
    return changed_as<draws>(state)(changed_as<mrg32k3a>(generator));
  }

  static void pair(warpmod_mrg32k3a* generator, T* two_values) {
    for (const T value : draws::pair(changed_as<mrg32k3a>(generator))) *two_values++ = value;
  }

  static void skip(warpmod_normal_draws* state, warpmod_mrg32k3a* generator, uint64_t count) {
    changed_as<draws>(state).skip(changed_as<mrg32k3a>(generator), count);
  }

  static constexpr warpmod_normal_calls<T> all{from_words, single, pair, skip};
};

}  // namespace

const warpmod_normal_calls<float> warpmod_normal_calls32 = normal_calls<float>::all;
const warpmod_normal_calls<double> warpmod_normal_calls64 = normal_calls<double>::all;

warpmod_status warpmod_mrg32k3a_init(warpmod_mrg32k3a* state, uint64_t seed) {
  if (state == nullptr) return WARPMOD_BAD_ARGUMENT;
  *state = mrg32k3a(seed).state();
  return WARPMOD_OK;
}

warpmod_status warpmod_mrg32k3a_from_words(warpmod_mrg32k3a* state, const uint32_t* six_words) {
  if (state == nullptr || six_words == nullptr) return WARPMOD_BAD_ARGUMENT;
  array<uint32_t, 6> words{};
  for (int i = 0; i < words.size(); ++i) words[i] = six_words[i];
  const warpmod_status status = mrg32k3a::check(words);
  if (status == WARPMOD_OK) *state = mrg32k3a::from_words(words).state();
  return status;
}

warpmod_status warpmod_mrg32k3a_skip(warpmod_mrg32k3a* state, uint64_t steps, uint64_t subsequences,
                                     uint64_t sequences) {
  const warpmod_status status = check_state(state);
  if (status != WARPMOD_OK) return status;
  mrg32k3a generator(*state);
  generator.skip(steps);
  generator.skip_subsequences(subsequences);
  generator.skip_sequences(sequences);
  *state = generator.state();
  return WARPMOD_OK;
}

warpmod_status warpmod_mrg32k3a_fill(warpmod_mrg32k3a* state, warpmod_draw draw, void* output,
                                     uint64_t count, warpmod_method method) {
  if (detail::is_normal(draw) && count % 2 != 0) return WARPMOD_ODD_COUNT;
  uint32_t no_spare[2]{};
  return warpmod_mrg32k3a_fill_with_spare(state, no_spare, draw, output, count, method);
}

warpmod_status warpmod_mrg32k3a_fill_with_spare(warpmod_mrg32k3a* state, uint32_t* spare,
                                                warpmod_draw draw, void* output, uint64_t count,
                                                warpmod_method method) {
  if (!can_hold<uint32_t>(spare, 2)) return WARPMOD_BAD_ARGUMENT;
  warpmod_status status = check_state(state);
  if (status == WARPMOD_OK) status = normal_draws<float>::check({spare[0], spare[1]});
  if (status != WARPMOD_OK) return status;
  return with_row(every_code<WARPMOD_DRAWS>{}, draw, [&](auto row) {
    using drawn = detail::drawn_t<decltype(row)::code>;
    if (!can_hold<drawn>(output, count)) return WARPMOD_BAD_ARGUMENT;
    const auto run = [&](auto tag) {
      fill<decltype(row)::code>(state, spare, static_cast<drawn*>(output), count, tag);
    };
    return with_method<false>(method, [&] { run(integer); }, run);
  });
}

void warpmod_fill_launches(warpmod_draw draw, const warpmod_fill* job, uint64_t resident_blocks,
                           warpmod_sink<warpmod_fill> sink) {
  with_row(every_code<WARPMOD_DRAWS>{}, draw, [&](auto row) {
    detail::plan_fill<decltype(row)::code>(*job, resident_blocks, sink);
    return WARPMOD_OK;
  });
}

uint32_t warpmod_mrg32k3a_next(warpmod_mrg32k3a* state) {
  return next<WARPMOD_DRAW_INTEGER>(state);
}
uint32_t warpmod_mrg32k3a_next_u32(warpmod_mrg32k3a* state) {
  return next<WARPMOD_DRAW_U32>(state);
}
float warpmod_mrg32k3a_next_float(warpmod_mrg32k3a* state) {
  return next<WARPMOD_DRAW_FLOAT>(state);
}
double warpmod_mrg32k3a_next_double(warpmod_mrg32k3a* state) {
  return next<WARPMOD_DRAW_DOUBLE>(state);
}
float warpmod_mrg32k3a_next_open_float(warpmod_mrg32k3a* state) {
  return next<WARPMOD_DRAW_OPEN_FLOAT>(state);
}
double warpmod_mrg32k3a_next_open_double(warpmod_mrg32k3a* state) {
  return next<WARPMOD_DRAW_OPEN_DOUBLE>(state);
}
