// What the examples need of CUDA: memory that both sides can use, and a timer.
#pragma once

#include <cstdio>
#include <cstdlib>

inline void require(bool ok, const char* what) {
  if (ok) return;
  std::printf("failed: %s\n", what);
  std::exit(1);
}

inline void check(cudaError_t error) { require(error == cudaSuccess, cudaGetErrorString(error)); }

/// Zeros, which live until the program ends.
template <class T>
T* managed(size_t count) {
  void* memory = nullptr;
  check(cudaMallocManaged(&memory, count * sizeof(T)));
  check(cudaMemset(memory, 0, count * sizeof(T)));
  check(cudaDeviceSynchronize());
  return static_cast<T*>(memory);
}

/// Runs `launch` twice, and returns the milliseconds of the second run.
template <class Launch>
float milliseconds(Launch launch) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  launch();
  check(cudaEventRecord(start));
  launch();
  check(cudaEventRecord(stop));
  check(cudaEventSynchronize(stop));
  check(cudaGetLastError());
  float time = 0;
  check(cudaEventElapsedTime(&time, start, stop));
  return time;
}
