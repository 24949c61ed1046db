"""A PyTorch extension that adds two tensors of any strides, checked and timed beside torch.add."""

import time
from collections.abc import Callable
from functools import partial

import torch
from torch.utils.cpp_extension import load_inline

import warpmod

# This file includes nothing of PyTorch's, so nvcc compiles it quickly.
KERNEL = """
#include <warpmod/division/strided_layout.hpp>

__global__ void add(const float* a, const float* b, float* sum, LAYOUT layout) {
  const unsigned size = layout.size();
  const unsigned i = blockIdx.x * 1024 + threadIdx.x;
  // One call for four indices is faster than four calls.
  const auto offsets = layout.offsets({i, i + 256, i + 512, i + 768});
  float x[4], y[4];
  for (int k = 0; k < 4; ++k) {
    if (i + 256 * k < size) x[k] = a[offsets[k][0]], y[k] = b[offsets[k][1]];
  }
  for (int k = 0; k < 4; ++k) {
    if (i + 256 * k < size) sum[i + 256 * k] = x[k] + y[k];
  }
}

void launch_add(const float* a, const float* b, float* sum, const LAYOUT& layout,
                cudaStream_t stream) {
  if (layout.size() != 0) add<<<(layout.size() + 1023) / 1024, 256, 0, stream>>>(a, b, sum, layout);
}
"""

OPERATOR = """
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>
#include <warpmod/division/strided_layout.hpp>

void launch_add(const float*, const float*, float*, const LAYOUT&, cudaStream_t);

// The layout arrives as a tensor of bytes on the CPU.
void add(const at::Tensor& a, const at::Tensor& b, at::Tensor& sum, const at::Tensor& bytes) {
  LAYOUT layout;
  TORCH_CHECK(bytes.is_cpu() && bytes.nbytes() == sizeof layout, "the layout has another type");
  std::memcpy(&layout, bytes.const_data_ptr(), sizeof layout);
  TORCH_CHECK(sum.is_cuda() && a.device() == sum.device() && b.device() == sum.device());
  TORCH_CHECK(sum.is_contiguous() && sum.numel() == static_cast<int64_t>(layout.size()));

  const c10::cuda::CUDAGuard on_device(sum.device());
  launch_add(a.const_data_ptr<float>(), b.const_data_ptr<float>(), sum.data_ptr<float>(), layout,
             c10::cuda::getCurrentCUDAStream());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

TORCH_LIBRARY(strided, library) {
  library.def("add(Tensor a, Tensor b, Tensor(a!) sum, Tensor layout) -> ()", add);
}
"""

layout_of = partial(warpmod.layout_of, index=torch.int32, rank=warpmod.up_to(6))


def build() -> None:
    # The type depends on the number of operands, but not on their shapes.
    layout_type = warpmod.cpp_type(layout_of(torch.empty(0), torch.empty(0)))
    load_inline(
        "strided",
        cpp_sources=OPERATOR.replace("LAYOUT", layout_type),
        cuda_sources=KERNEL.replace("LAYOUT", layout_type),
        extra_include_paths=[warpmod.get_include()],
        is_python_module=False,
        no_implicit_headers=True,
    )


def add(a: torch.Tensor, b: torch.Tensor, *, out: torch.Tensor) -> None:
    torch.ops.strided.add(a, b, out, torch.frombuffer(layout_of(a, b), dtype=torch.uint8))


def milliseconds(work: Callable[[], object], calls: int = 50) -> float:
    def batch() -> float:
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls):
            work()
        torch.cuda.synchronize()
        return time.perf_counter() - start

    return min(batch() for _ in range(5)) / calls * 1e3


def cases() -> dict[str, tuple[torch.Tensor, torch.Tensor]]:
    """Pairs of 6-d operands whose sums have about 2^26 elements."""
    new = partial(torch.randn, device="cuda")
    shape = (6, 10, 24, 14, 56, 60)
    full = new(shape)
    return {
        "contiguous": (full, new(shape)),
        "a bias on one axis": (full, new(24, 1, 1, 1)),
        "a mask on the last two axes": (full, new(6, 1, 1, 1, 56, 60)),
        "every other axis broadcast": (full, new(6, 1, 24, 1, 56, 1)),
        "both broadcast": (new(6, 1, 24, 1, 56, 1), new(10, 1, 14, 1, 60)),
        "outer axes permuted": (full, new(6, 24, 10, 56, 14, 60).permute(0, 2, 1, 4, 3, 5)),
        "last two axes transposed": (full, new(6, 10, 24, 14, 60, 56).mT),
    }


def main() -> None:
    start = time.perf_counter()
    build()
    print(f"built in {time.perf_counter() - start:.0f} s")
    for name, (a, b) in cases().items():
        expected = (a + b).contiguous()
        out = torch.zeros_like(expected)
        ours = milliseconds(partial(add, a, b, out=out))
        assert torch.equal(out, expected)
        theirs = milliseconds(partial(torch.add, a, b, out=out))
        print(f"{name}: {ours:.3f} ms, and torch.add {theirs:.3f} ms ({theirs / ours:.2f}x)")


if __name__ == "__main__":
    main()
