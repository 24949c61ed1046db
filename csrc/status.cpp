#include <warpmod/warpmod.h>
#include <warpmod/detail/require.hpp>

const char* warpmod_status_message(warpmod_status status) {
  return warpmod::detail::cause_of(status);
}
