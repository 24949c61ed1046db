"""Layouts from arrays, and the layouts that are refused."""

import re
from types import SimpleNamespace
from typing import Any

import numpy
import pytest

from warpmod import cpp_type, layout_of, strided_layout, up_to

OPTIONS: dict[str, Any] = {"index": "int32", "rank": up_to(4)}


def test_strides_in_bytes_become_elements_of_each_array() -> None:
    a = numpy.zeros((4, 6), numpy.float64).T[::-2]
    b = numpy.zeros((3, 4), numpy.int16)
    assert layout_of(a, b, **OPTIONS) == strided_layout([3, 4], [-2, 6], [4, 1], **OPTIONS)


def test_a_tensor_has_its_strides_in_elements() -> None:
    tensor = SimpleNamespace(shape=(3, 4), stride=lambda: (1, 3))
    assert layout_of(tensor, **OPTIONS) == strided_layout([3, 4], [1, 3], **OPTIONS)


def test_arrays_broadcast_together() -> None:
    arrays = numpy.zeros((5, 1, 3)), numpy.zeros((4, 1)), numpy.zeros(())
    expected = strided_layout([5, 4, 3], [3, 0, 1], [0, 1, 0], [0, 0, 0], **OPTIONS)
    assert layout_of(*arrays, **OPTIONS) == expected


def test_every_option_reaches_the_layout() -> None:
    options: dict[str, Any] = {"index": "uint32", "rank": 2, "offset": "int64", "order": "F"}
    layout = layout_of(numpy.zeros((2, 3)), **options)
    assert layout == strided_layout([2, 3], [3, 1], **options)
    assert cpp_type(layout) == "warpmod::strided_layout<warpmod::uint32_t, 2, warpmod::int64_t, 1>"


def test_the_type_does_not_depend_on_the_shape() -> None:
    shapes = [(), (0,), (1, 1), (2, 0, 3), (2, 3, 4, 5)]
    assert len({cpp_type(layout_of(numpy.zeros(shape), **OPTIONS)) for shape in shapes}) == 1


def test_arrays_that_have_no_layout_are_refused() -> None:
    with pytest.raises(ValueError, match="broadcast"):
        layout_of(numpy.zeros(2), numpy.zeros(3), **OPTIONS)
    with pytest.raises(ValueError, match="not whole elements of 4 bytes"):
        layout_of(numpy.zeros(3, "i4,i1")["f0"], **OPTIONS)
    with pytest.raises(TypeError, match="not list"):
        layout_of([1, 2], **OPTIONS)
    with pytest.raises(TypeError, match="at least one operand"):
        layout_of(**OPTIONS)


@pytest.mark.parametrize(
    ("extents", "strides", "options", "cause"),
    [
        ([1] * 9, [1] * 9, {"rank": up_to(8)}, "9 extents, but the rank is up_to(8)"),
        ([1] * 2, [1] * 2, {"rank": 3}, "2 extents, but the rank is 3"),
        ([], [], {"rank": 0}, "the rank is 0"),
        ([1], [1], {"rank": -1}, "the rank is -1"),
        ([1], [1], {"rank": up_to(33)}, "the rank is 33"),
        ([2, 3], [1], {}, "2 extents, but 1 strides"),
        ([0, -1], [1, 1], {}, "an extent is negative"),
        ([2**64 + 2], [1], {}, "to fit int64_t"),
        ([2], [2**64 + 1], {}, "to fit int64_t"),
        ([2**26, 2**26], [0, 0], {"index": "int64"}, "2^52 elements or more"),
        ([2**16, 2**15 + 1], [0, 0], {}, "does not fit the index type"),
        ([2], [2**31], {}, "does not fit the offset type"),
        ([2], [-1], {"offset": "uint64"}, "does not fit the offset type"),
        ([2], [1], {"order": "K"}, "not 'K'"),
    ],
)
def test_a_bad_layout_names_its_cause(
    extents: list[int], strides: list[int], options: dict[str, Any], cause: str
) -> None:
    with pytest.raises(ValueError, match=re.escape(cause)):
        strided_layout(extents, strides, **(OPTIONS | options))


@pytest.mark.parametrize(
    ("extents", "options", "cause"),
    [
        ([2.0], {}, "an extent must be an integer"),
        (2, {}, "not iterable"),
        ([2], {"rank": 1.0}, "the rank must be an integer"),
        ([2], {"index": "int16"}, "index must be one of"),
        ([2], {"offset": "int128"}, "offset must be one of"),
    ],
)
def test_a_wrong_type_is_refused(extents: Any, options: dict[str, Any], cause: str) -> None:
    with pytest.raises(TypeError, match=cause):
        strided_layout(extents, [1], **(OPTIONS | options))
