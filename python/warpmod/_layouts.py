"""Strided layouts, from lists of numbers or from arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, SupportsIndex

import numpy

from ._integers import INDICES, in_range, integer_type
from ._library import Value, construct

_MAX_RANK = 32
_INT64 = INDICES["int64"]


@dataclass(frozen=True)
class up_to:
    """As the rank of a layout: any rank from 0 to `most`, so that one kernel serves them all."""

    most: int


def strided_layout(
    extents: Iterable[SupportsIndex],
    *strides: Iterable[SupportsIndex],
    index: object,
    rank: int | up_to,
    offset: object = None,
    order: Literal["C", "F"] = "C",
) -> Value:
    """A map from linear indices to offsets, as `strided_layout<Index, Rank, Offset, Operands>`.

    Args:
        extents: The shape.
        strides: A list of strides for each operand, in elements. They may be zero or negative.
        index: The dtype of a linear index, with 32 or 64 bits.
        rank: The number of extents, or `up_to(most)`. It is at most 32.
        offset: The dtype of an offset, if that is not `index`.
        order: "C" if the last axis changes fastest with the linear index, or "F" if the first does.
    """
    index_type = integer_type("index", index, INDICES)
    offset_type = index_type if offset is None else integer_type("offset", offset, INDICES)
    is_fixed = not isinstance(rank, up_to)
    capacity = in_range("the rank", rank.most if isinstance(rank, up_to) else rank, 1, _MAX_RANK)
    rank_name = f"{capacity}" if is_fixed else f"up_to({capacity})"
    if order not in ("C", "F"):
        raise ValueError(f'the order must be "C" or "F", not {order!r}')
    if not strides:
        raise TypeError("a layout needs the strides of at least one operand")

    shape = [_INT64.checked("an extent", extent) for extent in extents]
    lists = [[_INT64.checked("a stride", stride) for stride in each] for each in strides]
    if len(shape) > capacity or (is_fixed and len(shape) < capacity):
        raise ValueError(f"there are {len(shape)} extents, but the rank is {rank_name}")
    for each in lists:
        if len(each) != len(shape):
            raise ValueError(f"there are {len(shape)} extents, but {len(each)} strides")

    return construct(
        f"strided_layout<{index_type.name}, {offset_type.name}>",
        *(capacity, len(lists), len(shape), order == "C"),
        *chain(shape, *lists),
        name=f"strided_layout<{index_type.name}, {rank_name}, {offset_type.name}, {len(lists)}>",
    )


def layout_of(
    *arrays: object,
    index: object,
    rank: int | up_to,
    offset: object = None,
    order: Literal["C", "F"] = "C",
) -> Value:
    """The `strided_layout` of some arrays, broadcast together by NumPy's rules.

    Each array is one operand, and may come from NumPy, CuPy, Numba or PyTorch. Its offsets count
    its own elements, from the one whose coordinates are all 0. Only shapes and strides are read.
    The other arguments are those of `strided_layout`.
    """
    operands = [_axes_of(array) for array in arrays]
    extents = numpy.broadcast_shapes(*(shape for shape, _ in operands))
    strides = [[0] * (len(extents) - len(own)) + own for _, own in operands]
    return strided_layout(extents, *strides, index=index, rank=rank, offset=offset, order=order)


def _axes_of(array: Any) -> tuple[tuple[int, ...], list[int]]:
    """An array's shape, and its strides in elements, with 0 for an axis that has no second step."""
    if hasattr(array, "strides"):
        strides, unit = array.strides, array.dtype.itemsize
    elif hasattr(array, "stride"):  # PyTorch counts elements, where the others count bytes.
        strides, unit = array.stride(), 1
    else:
        raise TypeError(f"expected an array or a tensor with strides, not {type(array).__name__}")
    shape = tuple(array.shape)
    steps = [stride if extent > 1 else 0 for extent, stride in zip(shape, strides, strict=True)]
    if unit == 0 or any(step % unit for step in steps):
        raise ValueError(f"the strides {strides} are not whole elements of {unit} bytes")
    return shape, [step // unit for step in steps]
