#!/usr/bin/env python3
"""Compares verdicts with the themes of Lichess's puzzle file, and prints a table of recall and strays.

Recall is the share of puzzles with a theme in which the card is valid for the solver at one of the solver's turns. A
stray is a puzzle without the theme in which a valid claim starts with the solution's move all the same. Puzzles are
split by their id: look at the `tune` half while changing a detector, and report the `test` half.
"""

import argparse
import csv
import json
import subprocess
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

THEMES = {
    "skewer": "skewer",
    "fork": "fork",
    "discovered-attack": "discoveredAttack",
    "discovered-check": "discoveredCheck",
    "double-check": "doubleCheck",
    "trapped-piece": "trappedPiece",
    "capture-the-defender": "capturingDefender",
    "sacrifice": "sacrifice",
    "promotion": "promotion",
    "deflection": "deflection",
    "attraction": "attraction",
    "clearance": "clearance",
    "interference": "interference",
    "x-ray": "xRayAttack",
    "intermezzo": "intermezzo",
    "zugzwang": "zugzwang",
    "mate-in-two": "mateIn2",
    "mate-in-three": "mateIn3",
    "back-rank-mate": "backRankMate",
    "smothered-mate": "smotheredMate",
    "anastasias-mate": "anastasiaMate",
    "arabian-mate": "arabianMate",
    "bodens-mate": "bodenMate",
    "double-bishop-mate": "doubleBishopMate",
    "dovetail-mate": "dovetailMate",
    "swallowtail-mate": "swallowstailMate",
    "hook-mate": "hookMate",
    "opera-mate": "operaMate",
    "pillsburys-mate": "pillsburysMate",
    "morphys-mate": "morphysMate",
    "vukovic-mate": "vukovicMate",
    "kill-box-mate": "killBoxMate",
    "epaulette-mate": "epauletteMate",
    "corner-mate": "cornerMate",
}


@dataclass(frozen=True)
class Puzzle:
    name: str
    fen: str
    moves: tuple[str, ...]
    themes: frozenset[str]

    @property
    def solver(self) -> str:
        """The first move is the opponent's."""
        return "black" if self.fen.split()[1] == "w" else "white"


@dataclass(frozen=True)
class Turn:
    """One of the solver's turns, with the referee's answer."""

    move: str
    answer: Any

    def claims(self, with_solution: bool) -> list[Any]:
        return [claim for claim in self.answer["claims"] if not with_solution or claim["line"][:1] == [self.move]]

    def valid(self, with_solution: bool) -> list[Any]:
        return [claim for claim in self.claims(with_solution) if claim["verdict"] == "valid"]


def read_half(path: str, half: str) -> list[Puzzle]:
    with Path(path).open(newline="", encoding="utf-8") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: zlib.crc32(row["PuzzleId"].encode()))
    chosen = (row for row in rows if zlib.crc32(row["PuzzleId"].encode()) % 2 == (half == "test"))
    return [
        Puzzle(row["PuzzleId"], row["FEN"], tuple(row["Moves"].split()), frozenset(row["Themes"].split()))
        for row in chosen
    ]


def judge(binary: str, card: str, puzzles: list[Puzzle]) -> Iterator[tuple[Puzzle, list[Turn]]]:
    for side in ("white", "black"):
        own = [puzzle for puzzle in puzzles if puzzle.solver == side]
        lines = [f"{p.fen} moves {' '.join(p.moves[:ply])}\n" for p in own for ply in range(1, len(p.moves), 2)]
        if lines:
            command = [binary, "verdict", card, "--side", side, "--json", "--positions", "-"]
            run = subprocess.run(command, input="".join(lines), capture_output=True, text=True, check=True)
            answers = map(json.loads, run.stdout.splitlines())
            yield from ((p, [Turn(move, next(answers)) for move in p.moves[1::2]]) for p in own)


def show(kind: str, puzzle: Puzzle, turns: list[Turn]) -> None:
    telling = [turn for turn in turns if (turn.valid(True) if kind == "stray" else turn.claims(True))] or turns[:1]
    claims = telling[0].valid(True) or telling[0].claims(True)
    moves = " ".join(puzzle.moves[1 + 2 * turns.index(telling[0]) :])
    print(f"  {kind} {puzzle.name} {telling[0].answer['fen']} | {moves} | {claims[0]['reason'] if claims else ''}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("puzzles", help="Lichess's puzzle file, as CSV")
    parser.add_argument("cards", nargs="*", default=list(THEMES))
    parser.add_argument("--half", choices=["tune", "test"], default="test")
    parser.add_argument("--most", type=int, default=300, help="puzzles with the theme, and as many without")
    parser.add_argument("--show", type=int, default=0, help="misses and strays to print for each card")
    args = parser.parse_args()
    puzzles = read_half(args.puzzles, args.half)
    for card in args.cards:
        # A named mate is told from other mates, not from quiet puzzles.
        pool = [puzzle for puzzle in puzzles if "mate" in puzzle.themes or not card.endswith("-mate")]
        themed = [puzzle for puzzle in pool if THEMES[card] in puzzle.themes][: args.most]
        others = [puzzle for puzzle in pool if THEMES[card] not in puzzle.themes and not card.startswith("mate-in")]
        others = others[: args.most]
        misses = [each for each in judge(args.binary, card, themed) if not any(t.valid(False) for t in each[1])]
        strays = [each for each in judge(args.binary, card, others) if any(t.valid(True) for t in each[1])]
        stray = f"{100 * len(strays) / len(others):.1f}" if others else ""
        print(f"| {card} | {len(themed)} | {100 - 100 * len(misses) / len(themed):.1f} | {stray} |", flush=True)
        for kind, found in (("miss", misses), ("stray", strays)):
            for puzzle, turns in found[: args.show]:
                show(kind, puzzle, turns)


if __name__ == "__main__":
    main()
