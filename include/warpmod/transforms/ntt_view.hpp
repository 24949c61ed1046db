// Transforms inside your own kernel.
#pragma once

#include <warpmod/detail/block.hpp>
#include <warpmod/transforms/detail/ntt/arithmetic.hpp>
#include <warpmod/transforms/detail/ntt/reversal.hpp>
#include <warpmod/transforms/detail/ntt/tile.hpp>

namespace warpmod {
namespace detail {

/// A block of any size and shape, or the host's one thread. Each step ends with a barrier.
struct any_block {
  template <class Work>
  WARPMOD_HD static void each(int count, Work work) noexcept {
    for_each_in_block(static_cast<uint64_t>(count), [&](uint32_t t) { work(static_cast<int>(t)); });
  }
  WARPMOD_HD static void sync() noexcept {}
  WARPMOD_HD static void sync_warp() noexcept {}
};

}  // namespace detail

/// One polynomial modulo one prime, laid out for shared memory.
template <class T, int Points>
struct ntt_tile {
  static_assert(Points >= 2 && Points <= detail::tile_size && (Points & (Points - 1)) == 0,
                "warpmod: a block's transform has a power of two from 2 to 4096 points");

  /// Point i, for i < Points.
  template <class Index>
  [[nodiscard]] WARPMOD_HD detail::word_t<T>& operator[](Index i) noexcept {
    return words[detail::padded(static_cast<int>(i))];
  }

  /// The same, to read.
  template <class Index>
  [[nodiscard]] WARPMOD_HD detail::word_t<T> operator[](Index i) const noexcept {
    return words[detail::padded(static_cast<int>(i))];
  }

  /// The points, with gaps that avoid bank conflicts. Reach them through `[]`.
  detail::word_t<T> words[detail::padded(Points)];
};

/// A plan, as a kernel's argument.
///
///     __shared__ ntt_tile<uint64_t, 4096> tile;
///     for (int i = threadIdx.x; i < 4096; i += blockDim.x) tile[i] = input[i];
///     view.forward(tile, prime);
///
/// Every thread of the block must make the call, which waits for the block before and after. Any
/// block will do, and 256 threads are the most that it can use. The results are those of the plan.
template <class T>
class ntt_view : warpmod_ntt {
 public:
  /// uint32_t or uint64_t.
  using word = detail::word_t<T>;

  /// It has no primes.
  WARPMOD_HD constexpr ntt_view() noexcept : warpmod_ntt{} {}

  WARPMOD_HD explicit ntt_view(detail::trusted_state<warpmod_ntt> plan) noexcept
      : warpmod_ntt(plan.state) {}

  /// How many primes the plan has.
  [[nodiscard]] WARPMOD_HD uint64_t prime_count() const noexcept { return primes; }

  /// Prime number `index`. It stops if there is none.
  template <class Index>
  [[nodiscard]] WARPMOD_HD word prime(Index index) const noexcept {
    const auto i = detail::wrapping_cast<uint64_t>(index);
    detail::require(i < primes, WARPMOD_CAUSE("the plan has no prime with this number"));
    detail::require(shape.word_bits == detail::bits_of<T>,
                    WARPMOD_CAUSE("the plan is for words of another width"));
    return static_cast<word>(detail::header_of(*this, i).prime);
  }

  /// From coefficients to values, in place, modulo prime number `index`. It stops unless the plan
  /// has that prime, and Points points.
  template <int Points, class Index>
  WARPMOD_HD void forward(ntt_tile<T, Points>& tile, Index index) const noexcept {
    run<detail::direction::forward>(detail::every_arithmetic<T>{}, tile, index);
    if (shape.is_natural != 0) reverse(tile);
  }

  /// The reverse of `forward`. It includes the division by Points.
  template <int Points, class Index>
  WARPMOD_HD void inverse(ntt_tile<T, Points>& tile, Index index) const noexcept {
    if (shape.is_natural != 0) reverse(tile);
    run<detail::direction::inverse>(detail::every_arithmetic<T>{}, tile, index);
  }

 private:
  WARPMOD_HD static void wait_for_block() noexcept {
    detail::any_block::each(0, [](int) {});
  }

  template <int Points>
  WARPMOD_HD static void reverse(ntt_tile<T, Points>& tile) noexcept {
    wait_for_block();
    detail::for_each_in_block(Points, [&](uint32_t i) {
      detail::reverse_point(tile, tile, detail::bit_width(uint64_t{Points}) - 1, i);
    });
  }

  template <detail::direction Way, unsigned... Arithmetics, int Points, class Index>
  WARPMOD_HD void run(detail::arithmetics<Arithmetics...> /*list*/, ntt_tile<T, Points>& tile,
                      Index index) const noexcept {
    constexpr int levels = detail::bit_width(uint64_t{Points}) - 1;
    detail::require(shape.levels == levels, WARPMOD_CAUSE("the tile and the plan differ in size"));
    const unsigned arithmetic =
        detail::arithmetic_for(prime(index), detail::bits_of<T>, warpmod_ntt_target{shape.target});
    detail::table_layout layout{shape};
    layout.shape.levels = levels;  // Now the compiler knows which stages there are.
    const char* const table = detail::table_of(*this, static_cast<uint64_t>(index));
    wait_for_block();
    ((arithmetic == Arithmetics ? run_with<Way, Arithmetics>(table, layout, tile) : void()), ...);
  }

  template <detail::direction Way, unsigned Arithmetic, int Points>
  WARPMOD_HD static void run_with(const char* table, detail::table_layout layout,
                                  ntt_tile<T, Points>& tile) noexcept {
    using butterflies = typename detail::butterflies_for<Arithmetic>::type;
    const detail::shared_tile<word, Points> shared{tile.words};
    const detail::tile_transform<butterflies, detail::any_block, true, Points> transform{
        {table, layout}, 0, shared};
    if constexpr (Way == detail::direction::forward) {
      transform.forward(shared, shared);
    } else {
      transform.inverse(shared, shared);
    }
  }
};

}  // namespace warpmod
