// The arguments of `matmul`, as a checked warpmod_matrix_product.
#pragma once

#include <iterator>
#include <string>
#include <type_traits>

#include <warpmod/matrices/detail/checks.hpp>
#include <warpmod/setup_error.hpp>

namespace warpmod {

/// For each matrix, the words from the start of one row to the next. 0 means rows with no gaps.
struct leading_dimensions {
  uint64_t a = 0;  ///< At least the inner length.
  uint64_t b = 0;  ///< At least the columns.
  uint64_t c = 0;  ///< At least the columns.
};

/// Which factor of c = a * b a matrix is.
enum class factor_side : bool {
  left,  ///< a
  right  ///< b
};

namespace detail {

/// The words of a pointer or of a container.
template <class Words>
auto* words_in(Words& words) noexcept {
  if constexpr (std::is_pointer_v<Words>) {
    return words;
  } else {
    return std::data(words);
  }
}

template <class Words>
using word_in = std::remove_cv_t<std::remove_pointer_t<decltype(words_in(std::declval<Words&>()))>>;

/// The base of a prepared matrix of T, in the memory of Place.
template <class T, class Place>
struct prepared_words {
  warpmod_matrix matrix{};
};

/// A matrix argument of a call on Place, whose words must be of T.
template <class T, class Place>
struct matrix_argument {
  static_assert(is_unsigned<T> && sizeof(T) >= 2,
                "warpmod: a matrix has words of uint16_t, uint32_t or uint64_t");

  warpmod_matrix matrix{};
  uint64_t length = unknown_length;

  template <class Words>
  matrix_argument(const Words& words, [[maybe_unused]] uint64_t leading) {
    if constexpr (std::is_base_of_v<prepared_words<T, Place>, Words>) {
      matrix = words.matrix;
    } else {
      static_assert(is_unsigned<word_in<const Words>> && sizeof(word_in<const Words>) == sizeof(T),
                    "warpmod: the matrices of a product have words of one type");
      matrix.words = words_in(words);
      matrix.leading = leading;
      if constexpr (!std::is_pointer_v<Words>) length = std::size(words);
    }
  }
};

template <class Length>
uint64_t checked_length(Length length) {
  if (is_negative(length))
    throw setup_error("a matrix cannot have a length of " + std::to_string(length));
  return static_cast<uint64_t>(length);
}

inline void throw_if_refused(warpmod_matmul_verdict verdict, const warpmod_matrix_product& product,
                             array<uint64_t, 3> lengths) {
  using std::to_string;
  if (verdict.status == WARPMOD_OK) return;
  if (verdict.status == WARPMOD_BAD_LENGTH) {
    const matrix_extent extent = extents_of(product)[verdict.matrix];
    throw setup_error("abc"[verdict.matrix] + (" has " + to_string(lengths[verdict.matrix])) +
                      " words, but " + to_string(extent.rows) + " x " + to_string(extent.columns) +
                      " needs " + to_string(verdict.span));
  }
  const auto list = [](const char* between, uint64_t x, uint64_t y, uint64_t z) {
    return to_string(x) + between + to_string(y) + between + to_string(z);
  };
  const auto& [a, b] = product.factors;
  const std::string cause = cause_of(verdict.status) + sizeof "warpmod:";
  throw setup_error(cause.substr(0, cause.size() - 1) + ": the product is " +
                    list(" x ", product.rows, product.inner, product.columns) + " modulo " +
                    to_string(product.modulus) + ", with leading dimensions " +
                    list(", ", a.leading, b.leading, product.c_leading));
}

template <class Place, class A, class B, class C>
warpmod_matrix_product checked_product(uint64_t modulus, const A& a, const B& b, C& c,
                                       array<uint64_t, 3> shape, leading_dimensions leading) {
  using argument = matrix_argument<word_in<C>, Place>;
  const argument all[] = {{a, leading.a}, {b, leading.b}, {c, leading.c}};
  const warpmod_matrix_product product{{all[0].matrix, all[1].matrix},
                                       words_in(c),
                                       leading.c,
                                       shape[0],
                                       shape[1],
                                       shape[2],
                                       modulus,
                                       sizeof(word_in<C>)};
  const array<uint64_t, 3> lengths{all[0].length, all[1].length, all[2].length};
  throw_if_refused(check_product(product, lengths), product, lengths);
  return product;
}

/// A product that has only one factor, for preparing that.
template <class T, class Words>
warpmod_matrix_product checked_factor(uint64_t modulus, factor_side side, const Words& words,
                                      uint64_t rows, uint64_t columns, uint64_t leading) {
  const matrix_argument<T, void> own(words, leading);
  const warpmod_matrix_product product =
      side == factor_side::left
          ? warpmod_matrix_product{{own.matrix, {}}, nullptr, 0,       rows,
                                   columns,          0,       modulus, sizeof(T)}
          : warpmod_matrix_product{{{}, own.matrix}, nullptr, 0,        0, rows,
                                   columns,          modulus, sizeof(T)};
  throw_if_refused(check_matrix(product, static_cast<uint32_t>(side), own.length), product,
                   {own.length, own.length, 0});
  return product;
}

[[noreturn]] inline void refuse_matrices(uint64_t bytes, const std::string& place) {
  throw setup_error("the matrices need " + std::to_string(bytes) + " more bytes, but " + place +
                    " memory ran out");
}

}  // namespace detail
}  // namespace warpmod
