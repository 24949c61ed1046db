#!/usr/bin/env python3
"""Makes the first table of docs/benchmarks.md, and docs/ratios.svg, from the long tables."""

import math
import re
import sys
from html import escape
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parent.parent / "docs"

# A label, and the row that it shows: the first of that name. Whole jobs come first, and weak rows
# stand beside strong ones.
ROWS = {
    "Permuting a 5 GB tensor": "6-d permute of 5 GB of bytes, 64-bit indices",
    "A broadcast add of tensors": "6-d add, every other axis broadcast",
    "NTTs of 2^16 points, BabyBear": "1008 x 2^16, BabyBear",
    "A Monte Carlo integral": "whole kernel: points of a Monte Carlo integral",
    "Primality of 64-bit numbers": "primality of odd 64-bit numbers",
    "32-bit division": "u32 `/`",
    "64-bit division": "u64 `/`, 40-bit divisor",
    "128-bit decimals over 10^18": "u128 `/` 10^18",
    "Products modulo BabyBear": "BabyBear",
    "Products, 50-bit modulus": "residues, m < 2^50",
    "Inverses, 60-bit modulus": "`inverse`, 60-bit m",
    "Powers, 64-bit modulus": "`pow`, 64-bit m",
}
# In the order of the tables' ratios.
METHODS = {
    "Hopper (FP64 method)": "#2563b8",
    "other cards (integer method, timed on the H100)": "#e8a23a",
}
WIDTH, TOP, LINE, BAR = 880, 72, 34, 13
LEFT, PLOT, PEERS = 230, 410, 690


class Row(NamedTuple):
    peer: str
    ratios: list[float]


def find(page: str, name: str) -> Row:
    for line in page.splitlines():
        match [cell.strip() for cell in line.split("|")]:
            case ["", first, _, _, peer, fp64, integer, _, *_] if first == name:
                ratios = [float(ratio.removesuffix("x")) for ratio in (fp64, integer)]
                return Row(peer.rsplit(":", 1)[0].replace("`", ""), ratios)
    sys.exit(f"docs/benchmarks.md has no row with both methods named: {name}")


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{BAR}" fill="{colour}"/>'


def draw(rows: dict[str, Row]) -> str:
    per_ratio = PLOT / math.ceil(max(max(row.ratios) for row in rows.values()))
    one, bottom = LEFT + per_ratio, TOP + LINE * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 24}"'
        ' font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(LEFT, 18, "Our rate over the best peer's, on an H100"),
        text(PEERS, TOP - 10, "Best peer"),
    ]
    for i, (method, colour) in enumerate(METHODS.items()):
        parts += [bar(LEFT, 28 + 18 * i, BAR, colour), text(LEFT + 20, 39 + 18 * i, method)]
    for i, (label, row) in enumerate(rows.items()):
        y = TOP + LINE * i
        parts += [text(LEFT - 8, y + 18, label, "end"), text(PEERS, y + 18, row.peer)]
        for ratio, colour in zip(row.ratios, METHODS.values(), strict=True):
            width = ratio * per_ratio
            parts += [bar(LEFT, y, width, colour)]
            parts += [text(max(LEFT + width, one) + 6, y + 11, f"{ratio:.2f}x")]
            y += BAR + 1
    parts += [f'<path d="M{one:.0f} {TOP - 4}V{bottom}" stroke="#222"/>']
    return "\n".join([*parts, text(one, bottom + 15, "1x", "middle"), "</svg>\n"])


def tabulate(rows: dict[str, Row]) -> str:
    lines = ["| Job | Best peer | FP64 method | Integer method |", "| --- | --- | --- | --- |"]
    for label, (peer, ratios) in rows.items():
        lines += [f"| {label} | {peer} | {ratios[0]:.2f}x | {ratios[1]:.2f}x |"]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    benchmarks = (DOCS / "benchmarks.md").read_text()
    shown = {label: find(benchmarks, name) for label, name in ROWS.items()}
    (DOCS / "ratios.svg").write_text(draw(shown))
    first_table = re.compile(r"(^\|.*\n)+", re.MULTILINE)
    (DOCS / "benchmarks.md").write_text(first_table.sub(tabulate(shown), benchmarks, count=1))
