// For host tests of bad input.
#pragma once

#include <string>

#include "check.hpp"

/// Whether `call` throws a `setup_error` whose message has `words` in it.
template <class Call>
bool refuses(const std::string& words, Call call) {
  try {
    call();
  } catch (const setup_error& error) {
    return std::string(error.what()).find(words) != std::string::npos;
  }
  return false;
}
