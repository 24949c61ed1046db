// The headers compile after the macros of <windows.h>. The standard library comes first, because
// libstdc++ would remove some of them and trip over others.
#include <bits/stdc++.h>

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct

#include "check.hpp"

TEST_FN void run(checker& check) { CHECK(fast_modulus<uint32_t>(7).pow(2, 4) == 2); }
