#!/usr/bin/env python3
"""Compiles a file with NVRTC, and keeps nothing. Needs no GPU.

nvrtc.py TOOLKIT FILE [OPTIONS...]
"""

import ctypes
import sys
from pathlib import Path


def compiles(toolkit: Path, source: Path, options: list[str]) -> bool:
    ctypes.CDLL(str(next(toolkit.glob("lib/libnvrtc-builtins.so.*"))))
    nvrtc = ctypes.CDLL(str(next(toolkit.glob("lib/libnvrtc.so.*"))))
    program = ctypes.c_void_p()
    name = bytes(source)
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.read_bytes(), name, 0, None, None)
    words = [option.encode() for option in options]
    status = nvrtc.nvrtcCompileProgram(program, len(words), (ctypes.c_char_p * len(words))(*words))
    size = ctypes.c_size_t()
    nvrtc.nvrtcGetProgramLogSize(program, ctypes.byref(size))
    log = ctypes.create_string_buffer(size.value)
    nvrtc.nvrtcGetProgramLog(program, log)
    print(log.value.decode(), end="", file=sys.stderr)
    return bool(status == 0)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [toolkit, source, *options]:
            sys.exit(not compiles(Path(toolkit), Path(source), options))
        case _:
            sys.exit(__doc__)
