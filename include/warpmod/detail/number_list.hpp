// A list of primes or moduli, as a type that allocates takes it.
#pragma once

#include <initializer_list>
#include <iterator>
#include <string>
#include <type_traits>
#include <vector>

#include <warpmod/detail/traits.hpp>
#include <warpmod/setup_error.hpp>

namespace warpmod::detail {

/// Any container of integers, or a braced list. It throws unless each is a value of T.
template <class T>
class number_list : public std::vector<uint64_t> {
 public:
  number_list() = default;

  template <class Integer>
  number_list(std::initializer_list<Integer> numbers) {
    for (const Integer number : numbers) add(number);
  }

  /// For braces that mix types of literal.
  number_list(std::initializer_list<uint64_t> numbers) {
    for (const uint64_t number : numbers) add(number);
  }

  template <class Container, class = decltype(std::begin(std::declval<const Container&>()))>
  number_list(const Container& numbers) {
    for (const auto number : numbers) add(number);
  }

 private:
  template <class Integer>
  void add(Integer number) {
    static_assert(std::is_integral_v<Integer> && sizeof(Integer) <= sizeof(uint64_t),
                  "warpmod: the list must hold integers of up to 64 bits");
    if (!fits<T>(number)) {
      throw setup_error(std::to_string(number) + " does not fit an unsigned word of " +
                        std::to_string(8 * sizeof(T)) + " bits");
    }
    push_back(static_cast<uint64_t>(number));
  }
};

}  // namespace warpmod::detail
