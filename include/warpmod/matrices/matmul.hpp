// Products of matrices modulo any m, on the host.
#pragma once

#include <warpmod/detail/host_memory.hpp>
#include <warpmod/matrices/detail/host_blocks.hpp>
#include <warpmod/matrices/detail/operands.hpp>
#include <warpmod/matrices/detail/plan.hpp>

namespace warpmod {
namespace detail {

/// The host as a place for matrices.
struct host_matrices {
  static std::shared_ptr<void> allocate(uint64_t bytes) {
    std::shared_ptr<void> memory = host_has_room(bytes) ? allocate_on_host(bytes) : nullptr;
    if (!memory) refuse_matrices(bytes, "host");
    return memory;
  }

  template <class T>
  static void run(const matmul_launch& launch) noexcept {
    for (uint32_t block = 0; block < launch.blocks; ++block) {
      if (launch.kernel == WARPMOD_MULTIPLY_BYTES) {
        host_byte_product(launch.arguments, block).run();
      } else {
        run_word_block<T>(launch.kernel, launch.arguments, block);
      }
    }
  }
};

}  // namespace detail

/// A copy of one factor, in the form that `matmul` would otherwise make on each call. T is the type
/// of its words. Copies share their memory.
///
///     const prepared_matrix<uint32_t> weights(m, factor_side::right, b, inner, columns);
///     matmul(m, a, weights, c, rows, inner, columns);
template <class T>
class prepared_matrix : public detail::prepared_words<T, detail::host_matrices> {
 public:
  /// From a pointer or a container with `rows` x `columns` words. Throws as `matmul` does.
  template <class M, class Words, class Rows, class Columns>
  prepared_matrix(const fast_modulus<M>& m, factor_side side, const Words& words, Rows rows,
                  Columns columns, uint64_t leading = 0) {
    const detail::matmul_plan plan(
        detail::checked_factor<T>(m.modulus(), side, words, detail::checked_length(rows),
                                  detail::checked_length(columns), leading),
        0);
    const auto index = static_cast<uint32_t>(side);
    memory_ = detail::host_matrices::allocate(plan.prepared_bytes(index));
    this->matrix = plan.prepare(index, memory_.get(), detail::host_matrices::run<T>);
  }

 private:
  std::shared_ptr<void> memory_;
};

/// c = a * b modulo m, on this thread. The matrices are row-major, and a is `rows` x `inner`.
///
/// Each is a pointer to, or a container of, uint16_t, uint32_t or uint64_t words, and a factor may
/// be a prepared_matrix. Words need not be reduced, but m - 1 must fit them. It takes at most 256
/// MiB of scratch memory.
///
/// Throws setup_error, and leaves c as it was, for a container of the wrong length, a leading
/// dimension that is too short, a c that overlaps a factor, and a factor that was prepared for
/// another product.
template <class M, class A, class B, class C, class Rows, class Inner, class Columns>
void matmul(const fast_modulus<M>& m, const A& a, const B& b, C&& c, Rows rows, Inner inner,
            Columns columns, leading_dimensions leading = {}) {
  using detail::checked_length, detail::host_matrices;
  const array<uint64_t, 3> shape{checked_length(rows), checked_length(inner),
                                 checked_length(columns)};
  const detail::matmul_plan plan(
      detail::checked_product<host_matrices>(m.modulus(), a, b, c, shape, leading), 0);
  const std::shared_ptr<void> scratch = host_matrices::allocate(plan.scratch_bytes());
  plan.multiply(scratch.get(), host_matrices::run<detail::word_in<C>>);
}

}  // namespace warpmod
