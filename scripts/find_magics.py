#!/usr/bin/env python3
"""Finds the multipliers of the portable slider lookup: find_magics.py > tables/magics.in"""

import numpy as np

BISHOP = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
ROOK = [(1, 0), (-1, 0), (0, 1), (0, -1)]
BATCH = 4096


def rays(square: int, steps: list[tuple[int, int]]) -> list[list[int]]:
    file, rank = square % 8, square // 8
    points = [[(file + x * n, rank + y * n) for n in range(1, 8)] for x, y in steps]
    return [[1 << (8 * r + f) for f, r in ray if 0 <= f < 8 and 0 <= r < 8] for ray in points]


def reach(lines: list[list[int]], occupied: int) -> int:
    seen = 0
    for line in lines:
        for bit in line:
            seen |= bit
            if occupied & bit:
                break
    return seen


def find(square: int, steps: list[tuple[int, int]], random: np.random.Generator) -> int:
    lines = rays(square, steps)
    subsets = [0]
    for bit in (bit for line in lines for bit in line[:-1]):
        subsets += [subset | bit for subset in subsets]
    blockers = np.array(subsets, dtype=np.uint64)
    attacks = np.array([reach(lines, subset) for subset in subsets], dtype=np.uint64)
    shift = np.uint64(64 - subsets[-1].bit_count())
    table = np.zeros_like(attacks)
    while True:
        sparse = np.bitwise_and.reduce(random.integers(0, 2**64, (3, BATCH), dtype=np.uint64))
        for magic in sparse[np.bitwise_count((sparse * blockers[-1]) >> np.uint64(56)) >= 6]:
            index = ((blockers * magic) >> shift).astype(np.int64)
            table[index] = attacks
            if (table[index] == attacks).all():
                return int(magic)


def main() -> None:
    random = np.random.Generator(np.random.PCG64(1))
    print("// Written by scripts/find_magics.py: 64 multipliers for bishops, then 64 for rooks.\n[")
    for steps in (BISHOP, ROOK):
        for first in range(0, 64, 4):
            print("   ", *(f"0x{find(square, steps, random):019_x}," for square in range(first, first + 4)))
    print("]")


if __name__ == "__main__":
    main()
