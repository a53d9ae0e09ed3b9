#!/usr/bin/env python3
"""Shows how the time and memory of two streaming commands grow from 1,000 games to 10,000.

    measure_scaling.py target/release/cardsharp GAMES.pgn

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

SIZES = (1_000, 10_000)


def positions(game: chess.pgn.Game) -> str:
    return "".join(f"{node.board().fen()}\n" for node in list(game.mainline())[9::10])


def read_games(path: Path) -> list[tuple[str, str]]:
    """Each game as PGN, and as lines of positions."""
    with path.open(encoding="utf-8") as file:
        games = list(itertools.islice(iter(lambda: chess.pgn.read_game(file), None), SIZES[0]))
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
    args = parser.parse_args()
    games = read_games(args.games)
    commands = (["review", "--card", "isolated-pawn"], ["patterns", "--kind", "is", "--positions"])
    for form, command in enumerate(commands):
        for size in SIZES:
            with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
                file.writelines(game[form] for game in itertools.islice(itertools.cycle(games), size))
                file.flush()
                seconds, kilobytes = measure([args.binary, *command, file.name, "--json"])
            print(f"{command[0]:9} {size:6} games {seconds:7.2f} s {kilobytes / 1024:6.1f} MB", flush=True)


if __name__ == "__main__":
    main()
