// warpmod: exact word-size division and modular arithmetic, for the host and for CUDA devices.
#pragma once

#include <warpmod/division/fast_mod_div.hpp>
#include <warpmod/division/index52.hpp>
#include <warpmod/division/rounding.hpp>
#include <warpmod/division/strided_layout.hpp>
#include <warpmod/method.hpp>
