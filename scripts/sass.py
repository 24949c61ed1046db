#!/usr/bin/env python3
"""Counts sm_90 instructions. Needs nvcc and cuobjdump, but no GPU.

sass.py budgets FILE.cu   fails if a kernel of the file spills or passes its budget
sass.py limits PROGRAM    adds each row's limits to the tables on standard input, which PROGRAM
                          printed with WARPMOD_SYMBOLS=1
"""

import re
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

# An H100 SXM: 132 SMs of 4 schedulers at 1.98 GHz, each issuing for 32 threads. In billions.
ISSUE_RATE = 132 * 4 * 1.98 * 32

# The pipe of an instruction and the cycles that it holds it, by the first pattern that matches.
PIPES = [
    (r"IMAD\.(WIDE|HI)", "multiplier", 4),
    (r"IMAD(?!\.(MOV|IADD|SHL|X))", "multiplier", 2),
    (r"D(FMA|MUL|ADD)", "FP64", 2),
    (r"MUFU|I2F(?!P)|F2I|F2F|FRND", "conversions", 8),
    (r"LOP3|SHF|SEL|ISETP|LEA|IABS|VIMNMX|VIADDMNMX|PRMT", "ALU", 2),
    (r"LDS", "shared memory", 4),
]

Code = list[tuple[int, str]]


def kernels(binary: str) -> dict[str, Code]:
    """Each kernel's instructions, with their addresses and without predicates or padding."""
    text = subprocess.check_output(["cuobjdump", "-sass", binary], text=True)
    line = re.compile(r"/\*([0-9a-f]{4,})\*/\s+(?:@!?U?P\d )?(?!NOP)(\w.*?) ?;")
    return {
        part.split()[0]: [(int(at, 16), code) for at, code in line.findall(part)]
        for part in text.split("Function : ")[1:]
    }


def longest_loop(code: Code) -> list[str]:
    jumps = ((re.fullmatch(r"BRA 0x(\w+)", text), at) for at, text in code)
    loops = [(int(jump[1], 16), at) for jump, at in jumps if jump]
    first, last = max(loops, key=lambda loop: loop[1] - loop[0])
    return [text for at, text in code if first <= at <= last]


def limit(code: Code, operations: int) -> str:
    """The rate at which the busiest pipe is full, unless the loop has paths that it skips."""
    loop = longest_loop(code)
    pipes = {"issue": len(loop)}
    for text in loop:
        pipe, cycles = next(((p, c) for form, p, c in PIPES if re.match(form, text)), ("issue", 0))
        pipes[pipe] = pipes.get(pipe, 0) + cycles
    if sum(text.startswith("BRA") for text in loop) > 1:
        return "branches"
    busiest = max(pipes, key=lambda pipe: pipes[pipe])
    return f"{ISSUE_RATE * operations / pipes[busiest]:.0f} ({busiest})"


def with_limits(table: list[str], code: dict[str, Code]) -> list[str]:
    """Adds a column for each method, if any row ends in <!-- SYMBOL COUNT, SYMBOL COUNT -->."""
    if not any(line.endswith(" -->") for line in table):
        return table
    lines = [f"{table[0]} FP64 limit, G/s | Integer limit, G/s |", f"{table[1]} --- | --- |"]
    for line in table[2:]:
        row, _, note = line.partition(" <!-- ")
        loops = re.findall(r"(\S+) (\d+)(?:,| -->)", note)
        cells = [f" {limit(code[symbol], int(count))} |" for symbol, count in loops]
        lines.append(row + ("".join(cells) or " | |"))
    return lines


def add_limits(program: str) -> None:
    code = kernels(program)
    for _, lines in groupby(sys.stdin.read().splitlines(), key=lambda line: line.startswith("|")):
        print("\n".join(with_limits(list(lines), code)))


def check_budgets(source: str) -> bool:
    include = Path(__file__).parent.parent / "include"
    flags = [
        "-std=c++17",
        "-arch=sm_90",
        f"-I{include}",
        "-Xptxas=-warn-spills,-warn-lmem-usage,-Werror",
    ]
    with tempfile.NamedTemporaryFile(suffix=".cubin") as cubin:
        subprocess.check_call(["nvcc", "-cubin", *flags, source, "-o", cubin.name])
        code = kernels(cubin.name)
    within = True
    for name, budget in re.findall(r"^HOT\(\s*(\w+),\s*(\d+)", Path(source).read_text(), re.M):
        count = len(longest_loop(code[name]))
        print(f"{name}: {count} of {budget}" + (", over budget" if count > int(budget) else ""))
        within = within and count <= int(budget)
    return within


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["budgets", file]:
            sys.exit(not check_budgets(file))
        case ["limits", file]:
            add_limits(file)
        case _:
            sys.exit(__doc__)
