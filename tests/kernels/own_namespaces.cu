// A program without CCCL may have a namespace `cuda` of its own, as OpenCV has.
#include <warpmod/warpmod.hpp>

namespace vision::cuda {
inline constexpr int width = 640;
}  // namespace vision::cuda

using namespace vision;
static_assert(cuda::width / warpmod::fast_mod_div<int>(7) == 91);
