// Hints for CUDA compilers.
#pragma once

/// Goes before a WARPMOD_HD template that calls a function of the user's. nvcc then lets host code
/// pass it a function that runs only on the host, such as a lambda that launches a kernel.
#if defined(__NVCC__) && !defined(__CUDACC_RTC__)
#define WARPMOD_CALLS_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define WARPMOD_CALLS_EITHER_SIDE
#endif

/// Goes before a loop that waits on memory, so that a thread has the loads of eight turns in
/// flight.
#ifdef __CUDA_ARCH__
#define WARPMOD_UNROLL_LOADS _Pragma("unroll 8")
#else
#define WARPMOD_UNROLL_LOADS
#endif
