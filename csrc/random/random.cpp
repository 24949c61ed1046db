#include "random/random.hpp"

#include "crate.hpp"
#include "host.hpp"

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
  const auto value = drawing<Draw>::next(generator, integer);
  *state = generator.state();
  return value;
}

}  // namespace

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
  const warpmod_status status = check_state(state);
  if (status != WARPMOD_OK) return status;
  return with_row(every_code<WARPMOD_DRAWS>{}, draw, [&](auto row) {
    using F = drawing<decltype(row)::code>;
    using drawn = decltype(next<decltype(row)::code>(state));
    if (!can_hold<drawn>(output, count)) return WARPMOD_BAD_ARGUMENT;
    const auto fill = [&](auto tag) {
      mrg32k3a generator(*state);
      for (uint64_t i = 0; i < count; ++i) static_cast<drawn*>(output)[i] = F::next(generator, tag);
      *state = generator.state();
    };
    return with_method<false>(method, [&] { fill(integer); }, fill);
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
