#include "random.hpp"

#include <warpmod/warpmod.h>

#include "host.hpp"

using namespace warpmod;
using namespace warpmod::batch;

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
  if (state == nullptr) return WARPMOD_BAD_ARGUMENT;
  mrg32k3a generator(*state);
  generator.skip(steps);
  generator.skip_subsequences(subsequences);
  generator.skip_sequences(sequences);
  *state = generator.state();
  return WARPMOD_OK;
}

warpmod_status warpmod_mrg32k3a_fill(warpmod_mrg32k3a* state, warpmod_draw draw, void* output,
                                     uint64_t count, warpmod_method method) {
  if (state == nullptr || (output == nullptr && count != 0)) return WARPMOD_BAD_ARGUMENT;
  return dispatch<WARPMOD_DRAWS>(draw, [&](auto code) {
    const auto fill = [&](auto tag) {
      mrg32k3a generator(*state);
      auto* values = static_cast<typename drawing<code>::output*>(output);
      for (uint64_t i = 0; i < count; ++i) values[i] = drawing<code>::next(generator, tag);
      *state = generator.state();
    };
    return with_method<false>(method, 0, [&] { fill(integer); }, fill);
  });
}
