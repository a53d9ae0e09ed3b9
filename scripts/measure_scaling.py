#!/usr/bin/env python3
"""Shows how the time and memory of two streaming commands grow with ten times the games.

    measure_scaling.py target/release/cardsharp GAMES.pgn
    measure_scaling.py target/release/cardsharp GAMES.pgn --sizes 10000 100000 --pack zstd --review-only

The games are repeated as often as needed. `patterns` gets the position after every tenth ply of each.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess.pgn

DISTINCT_GAMES = 1_000


def positions(game: chess.pgn.Game) -> str:
    return "".join(f"{node.board().fen()}\n" for node in list(game.mainline())[9::10])


def read_games(path: Path) -> list[tuple[str, str]]:
    """Each game as PGN, and as lines of positions."""
    with path.open(encoding="utf-8") as file:
        games = list(itertools.islice(iter(lambda: chess.pgn.read_game(file), None), DISTINCT_GAMES))
    return [(f"{game}\n\n", positions(game)) for game in games]


def measure(command: list[str]) -> tuple[float, int]:
    """Processor seconds, and the peak of resident kilobytes."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    peak = 0
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        # The peak that wait4 gives starts from this script's own memory.
        status = Path(f"/proc/{child.pid}/status").read_text().splitlines()
        peak = next((int(line.split()[1]) for line in status if line.startswith("VmHWM")), peak)
        time.sleep(0.02)
    _, code, usage = ended
    if code != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("games", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000], help="in games")
    parser.add_argument("--pack", default="cat", help="a program that packs its input, such as gzip")
    parser.add_argument("--review-only", action="store_true")
    args = parser.parse_args()
    games = read_games(args.games)
    commands = (["review", "--card", "isolated-pawn"], ["patterns", "--kind", "is", "--positions"])
    for form, command in enumerate(commands[: 1 if args.review_only else None]):
        for size in args.sizes:
            with tempfile.NamedTemporaryFile() as file:
                text = "".join(game[form] for game in itertools.islice(itertools.cycle(games), size))
                subprocess.run([args.pack], input=text.encode(), stdout=file, check=True)
                seconds, kilobytes = measure([args.binary, *command, file.name, "--json"])
            print(f"{command[0]:9} {size:6} games {seconds:7.2f} s {kilobytes / 1024:6.1f} MB", flush=True)


if __name__ == "__main__":
    main()
