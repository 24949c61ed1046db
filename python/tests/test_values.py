"""What a value is in Python, and what is refused."""

import pickle
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy
import pytest

import warpmod


@pytest.mark.parametrize("dtype", [numpy.uint32, numpy.dtype("uint32"), "uint32", "u4"])
@pytest.mark.parametrize("divisor", [7, numpy.int8(7), numpy.uint64(7)])
def test_integers_and_dtypes_may_be_written_in_any_way(divisor: int, dtype: object) -> None:
    assert warpmod.fast_mod_div(divisor, dtype) == warpmod.fast_mod_div(7, "uint32")


@pytest.mark.parametrize(
    ("make", "arguments", "name"),
    [
        (warpmod.fast_mod_div, (7, "int8"), "fast_mod_div<int8_t>"),
        (warpmod.fast_mod_div, (7, "uint128"), "fast_mod_div<uint128>"),
        (warpmod.fast_modulus, (7, "uint32"), "fast_modulus<uint32_t>"),
        (warpmod.prime_field, (7, "uint64"), "prime_field<uint64_t>"),
        (warpmod.montgomery_ring, (7, "uint32"), "montgomery_ring<uint32_t>"),
        (warpmod.fp64_ring, (7, "uint64"), "fp64_ring<uint64_t>"),
        (warpmod.shoup_ring, (7, "uint32", 4), "shoup_ring<uint32_t, 4>"),
        (warpmod.fixed_multiplier, (3, 7, "uint64"), "fixed_multiplier<uint64_t>"),
        (warpmod.dynamic_fold, (3, 1, "uint32"), "dynamic_fold<uint32_t>"),
    ],
)
def test_a_value_keeps_its_type(make: Any, arguments: tuple[Any, ...], name: str) -> None:
    value = make(*arguments)
    assert isinstance(value, numpy.ndarray) and value.shape == () and value.flags.aligned
    assert bytes(value.data) == value.tobytes()
    array = numpy.stack([value, value])
    for form in (value, value.copy(), pickle.loads(pickle.dumps(value)), array, array[1]):
        assert warpmod.cpp_type(form) == "warpmod::" + name.replace("<", "<warpmod::")


def test_an_array_holds_its_values_one_after_another() -> None:
    values = [warpmod.fast_modulus(m, "uint64") for m in (3, 1000, 2**63)]
    for array in (numpy.stack(values), numpy.array(values)):
        assert array.view(numpy.int64).tobytes() == b"".join(value.tobytes() for value in values)


def test_an_array_does_not_mix_types_of_the_same_size() -> None:
    signed, unsigned = warpmod.fast_mod_div(7, "int32"), warpmod.fast_mod_div(7, "uint32")
    with pytest.raises(TypeError):
        numpy.stack([signed, unsigned])


@pytest.mark.parametrize(
    "wrong", [86400, 7.0, numpy.uint64(7), [7], numpy.arange(1), warpmod.fast_mod_div(-7, "int32")]
)
def test_an_array_is_assigned_only_values_of_its_type(wrong: Any) -> None:
    seven, day = (warpmod.fast_mod_div(d, "uint32") for d in (7, 86400))
    stack = numpy.stack([seven, seven])
    for array in (seven, stack, stack[1:], stack.copy(), numpy.concatenate([stack, stack])):
        with pytest.raises(TypeError, match="takes only"):
            array[...] = wrong
        with pytest.raises(TypeError, match="takes only"):
            array.fill(wrong)
        with pytest.raises(TypeError, match="takes only"):
            numpy.put(array, 0, wrong)
    with pytest.raises(TypeError, match="takes only"):
        stack[0] = wrong

    stack[0] = day
    assert stack.tobytes() == day.tobytes() + seven.tobytes()
    stack[:] = [stack[1], stack[0].copy()]
    assert stack.tobytes() == seven.tobytes() + day.tobytes()


def test_the_headers_folder_is_named_by_their_contents() -> None:
    folder, digest = Path(warpmod.get_include()), ""
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*")):
        contents = sha256((folder / name).read_bytes()).hexdigest()
        digest = sha256(f"{digest} {name} {contents}".encode()).hexdigest()
    assert folder.name == digest[:16]


def test_threads_get_their_own_values() -> None:
    def make(d: int) -> bytes:
        return warpmod.fast_mod_div(d, "uint64").tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(make, range(1, 2000))) == [make(d) for d in range(1, 2000)]


@pytest.mark.parametrize("bits", [8, 16, 32, 64, 128])
def test_no_divisor_wraps(bits: int) -> None:
    half = 2 ** (bits - 1)
    for dtype, outside in (("int", [-half - 1, half]), ("uint", [-1, 2 * half, 2**200 + 7])):
        for d in outside:
            with pytest.raises(ValueError, match=f"is {d}, but .* to fit {dtype}{bits}"):
                warpmod.fast_mod_div(d, f"{dtype}{bits}")
        with pytest.raises(ValueError, match="the divisor is 0"):
            warpmod.fast_mod_div(0, f"{dtype}{bits}")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: warpmod.fast_modulus(0, "uint32"), "the modulus is 0"),
        (lambda: warpmod.fast_modulus(-7, "uint64"), "the modulus is -7"),
        (lambda: warpmod.fast_modulus(2**32 + 7, "uint32"), "to fit uint32_t"),
        (lambda: warpmod.prime_field(91, "uint32"), "not prime"),
        (lambda: warpmod.prime_field(0, "uint64"), "not prime"),
        (lambda: warpmod.montgomery_ring(8, "uint64"), "must be odd"),
        (lambda: warpmod.fp64_ring(2**31, "uint32"), "below 2^31"),
        (lambda: warpmod.fp64_ring(2**50, "uint64"), "or 2^50"),
        (lambda: warpmod.shoup_ring(2**31 + 1, "uint32"), "slack * modulus"),
        (lambda: warpmod.shoup_ring(2**60 + 1, "uint64", 4), "slack * modulus"),
        (lambda: warpmod.shoup_ring(7, "uint32", 1), "the slack is 1"),
        (lambda: warpmod.shoup_ring(7, "uint32", 17), "the slack is 17"),
        (lambda: warpmod.fixed_multiplier(3, 0, "uint32"), "the modulus is 0"),
        (lambda: warpmod.fixed_multiplier(3, 2**61 + 1, "uint64"), "slack * modulus"),
        (lambda: warpmod.fixed_multiplier(2**127, 7, "uint64"), "to fit int128"),
        (lambda: warpmod.dynamic_fold(33, 1, "uint32"), "K must be"),
        (lambda: warpmod.dynamic_fold(2**32 + 31, 1, "uint32"), "K must be"),
        (lambda: warpmod.dynamic_fold(2**64 + 31, 1, "uint32"), "to fit int64_t"),
        (lambda: warpmod.dynamic_fold(31, 0, "uint32"), "C must be"),
        (lambda: warpmod.dynamic_fold(31, 2**32 + 1, "uint32"), "to fit uint32_t"),
    ],
)
def test_a_bad_value_names_its_cause(call: Callable[[], object], cause: str) -> None:
    with pytest.raises(ValueError, match=re.escape(cause)):
        call()


@pytest.mark.parametrize("divisor", [7.0, "7", None, [7], numpy.float32(7), numpy.array([7, 8])])
def test_a_divisor_must_be_an_integer(divisor: Any) -> None:
    with pytest.raises(TypeError, match="the divisor must be an integer"):
        warpmod.fast_mod_div(divisor, "int32")


@pytest.mark.parametrize("dtype", [None, float, bool, "int32", "uint16", "uint128", "word", 32])
def test_a_modulus_must_be_an_unsigned_word(dtype: object) -> None:
    with pytest.raises(TypeError, match="must be one of uint32, uint64"):
        warpmod.fast_modulus(7, dtype)


@pytest.mark.parametrize("other", [7, numpy.uint32(7), numpy.zeros(1, [("x", "u8")]), None])
def test_only_a_value_has_a_cpp_type(other: object) -> None:
    with pytest.raises(TypeError, match="made by warpmod"):
        warpmod.cpp_type(other)
