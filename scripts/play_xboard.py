#!/usr/bin/env python3
"""Plays one whole game of the engine against itself in xboard, through polyglot, under xvfb.

    play_xboard.py target/release/cardsharp

It prints the game that xboard saved, and fails unless that game is legal and ended on the board.
It needs Debian's xboard, polyglot, xvfb and xauth.
"""

import argparse
import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import chess.pgn

MOST_SECONDS = 900


def play(binary: Path, clock: str, increment: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "game.pgn")
        Path(folder, "polyglot.ini").write_text(f"[PolyGlot]\nEngineCommand = {binary}\nBook = false\n[Engine]\n")
        settings = {
            "fcp": "polyglot polyglot.ini",
            "scp": "polyglot polyglot.ini",
            "matchGames": "1",
            "timeControl": clock,
            "timeIncrement": increment,
            "saveGameFile": str(record),
            "autoCallFlag": "true",
            "ponderNextMove": "false",
            "animateMoving": "false",
            "popupExitMessage": "false",
            "saveSettingsOnExit": "false",
            "soundProgram": "",
        }
        flags = [word for name, value in settings.items() for word in (f"-{name}", value)]
        environment = os.environ | {"HOME": folder, "PATH": os.environ["PATH"] + os.pathsep + "/usr/games"}
        command = ["xvfb-run", "--auto-servernum", "timeout", str(MOST_SECONDS), "xboard", *flags]
        subprocess.run(command, cwd=folder, env=environment, check=True)
        return record.read_text()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--clock", default="0:10", help="minutes:seconds for each side (0:10)")
    parser.add_argument("--increment", default="0.1", help="seconds a move (0.1)")
    args = parser.parse_args()
    text = play(args.binary.resolve(), args.clock, args.increment)
    print(text)
    game = chess.pgn.read_game(io.StringIO(text))
    if game is None or game.errors:
        raise SystemExit("xboard saved no legal game")
    board = game.end().board()
    outcome = board.outcome(claim_draw=True)
    if outcome is None:
        raise SystemExit("the game did not end on the board")
    print(f"{outcome.result()} by {outcome.termination.name.lower()} after {board.ply()} plies")
    return 0


if __name__ == "__main__":
    sys.exit(main())
