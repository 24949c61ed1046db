/* Why a call was refused. */
#pragma once

/* A fixed base lets C++ hold, and refuse, any value that C passes. */
#ifdef __cplusplus
#define WARPMOD_ENUM_BASE : unsigned
#else
#define WARPMOD_ENUM_BASE
#endif

typedef enum warpmod_status WARPMOD_ENUM_BASE {
  WARPMOD_OK,
  WARPMOD_BAD_ARGUMENT,
  WARPMOD_ZERO_DIVISOR,
  WARPMOD_BAD_RANK,
  WARPMOD_BAD_STRIDE_COUNT,
  WARPMOD_NEGATIVE_EXTENT,
  WARPMOD_TOO_MANY_ELEMENTS,
  WARPMOD_INDEX_OVERFLOW,
  WARPMOD_OFFSET_OVERFLOW
} warpmod_status;
