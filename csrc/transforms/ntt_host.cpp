// Running plans on the CPU.
#include <warpmod/detail/overlap.hpp>
#include <warpmod/transforms/detail/ntt/host_transform.hpp>
#include <warpmod/transforms/detail/ntt/plan_setup.hpp>

#include "crate.hpp"
#include "transforms/ntt.hpp"
#include "transforms/shortcuts.hpp"

using namespace warpmod;
using namespace warpmod::batch;

namespace {

bool is_array(const warpmod_ntt& plan, const void* address) {
  return address != nullptr &&
         reinterpret_cast<uintptr_t>(address) % (plan.shape.word_bits / 8) == 0;
}

/// Whether `plan` can read `source` and write `output`, each of this many words.
warpmod_status check(const warpmod_ntt* plan, const void* source, void* output, uint64_t words) {
  if (!is_built(plan) || plan->shape.target != WARPMOD_FOR_HOST) return WARPMOD_BAD_ARGUMENT;
  if (words % (plan->primes << plan->shape.levels) != 0) return WARPMOD_BAD_LENGTH;
  if (words != 0 && !(is_array(*plan, source) && is_array(*plan, output)))
    return WARPMOD_BAD_ARGUMENT;
  const uint64_t bytes = words * (plan->shape.word_bits / 8);
  return detail::overlap_in_part(source, output, bytes) ? WARPMOD_OVERLAP : WARPMOD_OK;
}

warpmod_status run(const warpmod_ntt* plan, warpmod_ntt_work work, const void* input, void* output,
                   const void* factor, uint64_t words) {
  const warpmod_status status = check(plan, factor != nullptr ? factor : input, output, words);
  if (status != WARPMOD_OK) return status;
  const uint64_t transforms = words >> plan->shape.levels;
  const warpmod_ntt_call call{input, output, factor, transforms / plan->primes, work};
  warpmod_ntt_run(plan, &call, 0, transforms);
  return WARPMOD_OK;
}

}  // namespace

void warpmod_ntt_run(const warpmod_ntt* plan, const warpmod_ntt_call* call, uint64_t first,
                     uint64_t end) {
  with_row(words_by_bits{}, plan->shape.word_bits, [&](auto row) {
    detail::run_on_host<typename decltype(row)::type, vector_shortcuts>(*plan, *call, first, end);
    return WARPMOD_OK;
  });
}

warpmod_status warpmod_ntt_forward(const warpmod_ntt* plan, const void* input, void* output,
                                   uint64_t words) {
  return run(plan, WARPMOD_NTT_FORWARD, input, output, nullptr, words);
}

warpmod_status warpmod_ntt_inverse(const warpmod_ntt* plan, const void* input, void* output,
                                   uint64_t words) {
  return run(plan, WARPMOD_NTT_INVERSE, input, output, nullptr, words);
}

warpmod_status warpmod_ntt_multiply(const warpmod_ntt* plan, void* a, void* b, uint64_t words) {
  const warpmod_status status = check(plan, b, a, words);
  if (status != WARPMOD_OK) return status;
  if (a != b) warpmod_ntt_forward(plan, b, b, words);
  return run(plan, WARPMOD_NTT_PRODUCT, a, a, a == b ? nullptr : b, words);
}

warpmod_status warpmod_ntt_multiply_transformed(const warpmod_ntt* plan, void* a, const void* b,
                                                uint64_t words) {
  if (words != 0 && b == nullptr) return WARPMOD_BAD_ARGUMENT;
  if (words != 0 && b == a) return WARPMOD_OVERLAP;
  return run(plan, WARPMOD_NTT_PRODUCT, a, a, b, words);
}
