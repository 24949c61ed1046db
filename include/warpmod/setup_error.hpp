#pragma once

#include <stdexcept>
#include <string>

namespace warpmod {

/// What a type that allocates throws: a value was refused, memory ran out, or a CUDA call failed.
class setup_error : public std::runtime_error {
 public:
  /// `what()` is the cause, after "warpmod: ".
  explicit setup_error(const std::string& cause) : std::runtime_error("warpmod: " + cause) {}
};

}  // namespace warpmod
