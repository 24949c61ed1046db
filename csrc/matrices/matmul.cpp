#include <warpmod/matrices/detail/host_blocks.hpp>
#include <warpmod/matrices/detail/plan.hpp>

#include "arrays.hpp"
#include "crate.hpp"
#include "matrices/avx2_words.hpp"

namespace warpmod::batch {
namespace {

using detail::matmul_launch;

/// The model of a GPU's direct block: each of its lanes in turn.
template <class T>
[[gnu::cold, gnu::noinline]] void model_lanes(const warpmod_matmul_step& step, uint32_t number) {
  const detail::direct_block<T> block(step, number);
  const uint32_t lanes = detail::matmul_threads / step.width / step.height;
  for (uint32_t entry = 0; entry < step.width * step.height; ++entry) {
    const uint64_t row = block.first_row + entry / step.width;
    const uint64_t column = block.first_column + entry % step.width;
    if (row >= step.panel.rows || column >= step.panel.columns) continue;
    uint64_t sum = 0;
    for (uint32_t lane = 0; lane < lanes; ++lane)
      sum = detail::add_mod(sum, block.share(row, column, lane, lanes), step.modulus.modulus);
    block.put(row, column, sum);
  }
}

struct host_launch {
  const matmul_launch& launch;
  bool is_model;

  void operator()(uint32_t block) const {
    const warpmod_matmul_step& step = launch.arguments;
    if (launch.kernel == WARPMOD_MULTIPLY_BYTES)
      return on_this_cpu([&] { detail::host_byte_product(step, block).run(); });
    const uint32_t bytes = step.panel.word_bytes;
    bytes == 2   ? words<uint16_t>(block)
    : bytes == 4 ? words<uint32_t>(block)
                 : words<uint64_t>(block);
  }

  template <class T>
  void words(uint32_t block) const {
    const warpmod_matmul_step& step = launch.arguments;
#ifdef WARPMOD_MODELS
    if (is_model && launch.kernel == WARPMOD_MULTIPLY_WORDS) return model_lanes<T>(step, block);
#endif
#ifdef WARPMOD_X86_VECTORS
    if constexpr (sizeof(T) < 8) {
      if (launch.kernel == WARPMOD_MULTIPLY_WORDS && has_avx2()) {
        if (avx2_words<T>::suits(step)) return avx2_words<T>(step, block).run();
        return on_avx2([&] { detail::multiply_words_on_host<T>(step, block); });
      }
    } else if (launch.kernel == WARPMOD_SPLIT_WORDS && has_avx2()) {
      return on_avx2([&] { detail::run_word_block<T>(WARPMOD_SPLIT_WORDS, step, block); });
    }
#endif
    detail::run_word_block<T>(launch.kernel, step, block);
  }
};

detail::matmul_plan plan_for(const warpmod_matmul_call& call, uint64_t resident_blocks) {
  detail::matmul_plan plan(call.product, resident_blocks);
#ifdef WARPMOD_X86_VECTORS
  if (resident_blocks == 0 && call.product.word_bytes < 8 && __builtin_cpu_supports("avx2"))
    plan.keep_words_whole();
#endif
  return plan;
}

/// A call of the C ABI, which passes its checks. Its memory must be apart from the matrices it
/// uses.
warpmod_status run_here(const warpmod_matmul_call& call, void* memory, uint64_t bytes,
                        warpmod_matrix* prepared = nullptr) {
  const uint64_t needed = warpmod_matmul_bytes(&call, 0);
  if (bytes < needed || !can_hold<uint64_t>(memory, needed)) return WARPMOD_BAD_ARGUMENT;
  const auto extents = detail::extents_of(call.product);
  for (uint32_t i = 0; i < 3; ++i) {
    if (call.prepares && i != call.side) continue;
    if (overlap(memory, needed, extents[i].words, extents[i].span() * call.product.word_bytes) ||
        (i < 2 && detail::overlaps_planes(call.product.factors[i], memory, needed))) {
      return WARPMOD_OVERLAP;
    }
  }
  const auto in_turn = [](const void*, uint32_t count, void (*task)(const void*, uint32_t),
                          const void* work) {
    for (uint32_t i = 0; i < count; ++i) task(work, i);
  };
  const warpmod_matrix made = warpmod_matmul_on_threads(&call, 0, memory, {nullptr, in_turn});
  if (prepared != nullptr) *prepared = made;
  return WARPMOD_OK;
}

}  // namespace
}  // namespace warpmod::batch

using namespace warpmod;
using namespace warpmod::batch;

void warpmod_matmul_check(const warpmod_matmul_call* call, const uint64_t* three_lengths,
                          warpmod_matmul_verdict* verdict) {
  const array<uint64_t, 3> lengths{three_lengths[0], three_lengths[1], three_lengths[2]};
  *verdict = call->prepares ? detail::check_matrix(call->product, call->side, lengths[call->side])
                            : detail::check_product(call->product, lengths);
}

uint64_t warpmod_matmul_bytes(const warpmod_matmul_call* call, uint64_t resident_blocks) {
  const detail::matmul_plan plan = plan_for(*call, resident_blocks);
  return call->prepares ? plan.prepared_bytes(call->side) : plan.scratch_bytes();
}

warpmod_matrix warpmod_matmul_launches(const warpmod_matmul_call* call, uint64_t resident_blocks,
                                       void* memory, warpmod_sink<warpmod_matmul_step> sink) {
  const detail::matmul_plan plan = plan_for(*call, resident_blocks);
  if (call->prepares) return plan.prepare(call->side, memory, sink);
  plan.multiply(memory, sink);
  return {};
}

warpmod_matrix warpmod_matmul_on_threads(const warpmod_matmul_call* call, uint64_t resident_blocks,
                                         void* memory, warpmod_threads threads) {
  struct context {
    warpmod_threads threads;
    bool is_model;
  } own{threads, resident_blocks != 0};
  const auto push = [](void* any, const matmul_launch* launch) {
    const context& given = *static_cast<const context*>(any);
    given.threads(static_cast<uint32_t>(launch->blocks), host_launch{*launch, given.is_model});
  };
  return warpmod_matmul_launches(call, resident_blocks, memory, {&own, push, nullptr});
}

warpmod_status warpmod_matmul_scratch(const warpmod_matrix_product* product, uint64_t* bytes) {
  if (product == nullptr || bytes == nullptr) return WARPMOD_BAD_ARGUMENT;
  const warpmod_matmul_call call{*product, false, 0};
  const warpmod_status status = detail::check_product(*product).status;
  if (status == WARPMOD_OK) *bytes = warpmod_matmul_bytes(&call, 0);
  return status;
}

warpmod_status warpmod_matmul(const warpmod_matrix_product* product, void* scratch,
                              uint64_t bytes) {
  if (product == nullptr) return WARPMOD_BAD_ARGUMENT;
  const warpmod_status status = detail::check_product(*product).status;
  return status != WARPMOD_OK ? status : run_here({*product, false, 0}, scratch, bytes);
}

warpmod_status warpmod_matmul_prepare(warpmod_matrix_product* product, uint32_t side, void* data,
                                      uint64_t* bytes) {
  if (product == nullptr || side > 1 || bytes == nullptr) return WARPMOD_BAD_ARGUMENT;
  const warpmod_matmul_call call{*product, true, side};
  const warpmod_status status = detail::check_matrix(*product, side).status;
  if (status != WARPMOD_OK) return status;
  if (data != nullptr) return run_here(call, data, *bytes, &product->factors[side]);
  *bytes = warpmod_matmul_bytes(&call, 0);
  return WARPMOD_OK;
}
