// A CPU's way to make many draws. Each step of the recurrence waits for the one before, so vector
// lanes each take a run of the stream.
#pragma once

#include <warpmod/random/mrg32k3a.hpp>

#include "vectors.hpp"

namespace warpmod::batch {

/// The generator's next `size` integers.
class integer_block {
 public:
  static constexpr uint32_t lanes = 16;
  static constexpr uint32_t run = 128;
  static constexpr uint32_t size = lanes * run;

  /// Moves the generator past them.
  explicit integer_block(mrg32k3a& generator) {
    for (uint32_t lane = 0; lane < lanes; ++lane) {
      store(generator, lane);
      generator.skip(run);
    }
    on_this_cpu([this] {
      for (auto& step : integers_) {
        for (uint32_t lane = 0; lane < lanes; ++lane) {
          mrg32k3a one = load(lane);
          step[lane] = one.next(integer);
          store(one, lane);
        }
      }
    });
  }

  uint32_t operator[](uint32_t i) const { return integers_[i % run][i / run]; }

 private:
  [[nodiscard]] mrg32k3a load(uint32_t lane) const {
    const warpmod_mrg32k3a state{{{words_[0][lane], words_[1][lane], words_[2][lane]},
                                  {words_[3][lane], words_[4][lane], words_[5][lane]}}};
    return mrg32k3a(detail::trusted(state));
  }

  void store(const mrg32k3a& generator, uint32_t lane) {
    const array<uint32_t, 6> words = generator.to_words();
    for (int k = 0; k < 6; ++k) words_[k][lane] = words[k];
  }

  uint32_t words_[6][lanes];  ///< Each lane's generator.
  uint32_t integers_[run][lanes];
};

}  // namespace warpmod::batch
