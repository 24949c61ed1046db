#!/usr/bin/env python3
"""Draws docs/ratios.svg from the tables in docs/benchmarks.md."""

from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"

# A label, and the row that it shows: the first of that name.
ROWS = {
    "32-bit division": "u32 `/`",
    "64-bit division, 20-bit divisor": "u64 `/`, 20-bit divisor",
    "Tensor index division": "`index52` `/`",
    "6-d offset, 64-bit": "6-d offset, 64-bit index",
    "Product, any 32-bit modulus": "plain `mul`, any 32-bit m",
    "Product, any odd 64-bit modulus": "residues, any odd 64-bit m",
    "Product, 50-bit modulus": "residues, m < 2^50",
    "Product, 31-bit modulus": "residues, run-time 31-bit m",
    "Product, Goldilocks": "Goldilocks",
    "NTT, 60-bit prime": "butterflies of 4096-point NTTs, 60-bit prime",
    "Primality, 64-bit": "primality of odd 64-bit numbers",
    "MRG32k3a draws": "draws: `next_u32()`",
}
LEFT, PER_RATIO, LINE = 235, 40, 24


def main() -> None:
    lines = (DOCS / "benchmarks.md").read_text().splitlines()
    cells = [[cell.strip() for cell in line.split("|")] for line in lines if line.startswith("|")]
    height = LINE * (len(ROWS) + 2)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="800" height="{height}"'
        ' font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="{LEFT}" y="18">Times the best peer\'s rate on an H100. The line is 1x.</text>',
    ]
    for i, (label, name) in enumerate(ROWS.items(), start=1):
        row = next(row for row in cells if row[1] == name)
        peer, ratio = row[3].rsplit(":", 1)[0].replace("`", ""), float(row[4].rstrip("x"))
        y, width = LINE * i + 8, round(ratio * PER_RATIO)
        parts += [
            f'<text x="{LEFT - 8}" y="{y + 13}" text-anchor="end">{label}</text>',
            f'<rect x="{LEFT}" y="{y}" width="{width}" height="17" fill="#3b7dd8"/>',
            f'<text x="{LEFT + max(width, PER_RATIO) + 6}" y="{y + 13}">{ratio:.1f}x {peer}</text>',
        ]
    parts.append(f'<path d="M{LEFT + PER_RATIO} {LINE + 4}V{height - 12}" stroke="#222"/></svg>\n')
    (DOCS / "ratios.svg").write_text("\n".join(parts))


if __name__ == "__main__":
    main()
