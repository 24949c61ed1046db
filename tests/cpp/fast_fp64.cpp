// The rule by which a card gets the FP64 method.
#include <initializer_list>
#include <warpmod/detail/fast_fp64.hpp>

#include "check.hpp"

TEST_FN void run(checker& check) {
  for (const char* name :
       {"NVIDIA H100 80GB HBM3", "NVIDIA H200", "NVIDIA H200 NVL", "NVIDIA GH200 480GB",
        "NVIDIA A100-SXM4-40GB", "NVIDIA A800", "NVIDIA B200", "H2", ""}) {
    CHECK(detail::has_fast_fp64(name, 2));
    for (const int ratio : {0, 3, 32, 64}) CHECK(!detail::has_fast_fp64(name, ratio));
  }
  for (const char* name : {"NVIDIA H20", "NVIDIA H20-3e", "NVIDIA H20 MIG 1g.12gb", "NVIDIA H800",
                           "H800 PCIe", "NVIDIA H800L"}) {
    for (const int ratio : {1, 2, 64}) CHECK(!detail::has_fast_fp64(name, ratio));
  }
}
