#!/usr/bin/env python3
"""Measures the levels of limited strength. Run it after a change to the network, the search or `strength.rs`.

    measure_levels.py target/release/cardsharp
    measure_levels.py target/release/cardsharp --parts ladder --elos 800 1200 --games 40

  ladder       card games of each level against the one 400 below it
  calibration  plain chess against Stockfish at the same UCI_Elo
  clock        whole-deck games at 3+0, all at once, in which each side judges its cards on its own clock
  spar, moves  the outside judges spar.py and match_moves.py, if there is a folder of shared material
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import chess.pgn

STEP = 400
# No level reaches this, so each keeps to its own number of nodes.
UNLIMITED = ["--nodes", "1000000"]
# A weakened Stockfish picks its move at a low depth, and these nodes reach it.
CALIBRATION = {1500: 3_000, 2000: 20_000}
CLOCK_GAMES = 20


def output(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def repetitions(binary: str, record: Path) -> int:
    plain = record.with_suffix(".plain")
    output(binary, "export", record, "--out", plain)
    with plain.open(encoding="utf-8") as file:
        games = iter(lambda: chess.pgn.read_game(file), None)
        return sum(game.headers["Result"] == "1/2-1/2" and game.end().board().is_repetition() for game in games)


def match(args: argparse.Namespace, engines: list[str], elos: list[int], options: list[str]) -> dict[str, Any]:
    for number, elo in enumerate(elos, 1):
        options = [*options, f"--option={number}:UCI_LimitStrength=true", f"--option={number}:UCI_Elo={elo}"]
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "games.pgn")
        result = output(args.binary, "match", *engines, *options, "--seed", args.seed, "--out", record, "--json")
        late = record.read_text(encoding="utf-8").count('[Termination "time forfeit"]')
        return {**json.loads(result), "repetitions": repetitions(args.binary, record), "late": late}


def summary(result: dict[str, Any]) -> str:
    score = (100 * result["wins"] + 50 * result["draws"]) / result["games"]
    return "{score:.1f}% (+{wins} ={draws} -{losses}), {repetitions} by repetition".format(score=score, **result)


def size(args: argparse.Namespace) -> list[str]:
    return [f"--games={args.games}", f"--concurrency={args.concurrency}"]


def ladder(args: argparse.Namespace) -> None:
    for elo in args.elos or range(800, 2801, STEP):
        result = match(args, ["self", "self"], [elo, elo - STEP], [*UNLIMITED, *size(args), f"--level={args.level}"])
        print(f"{elo} against {elo - STEP}, with cards: {summary(result)}")


def calibration(args: argparse.Namespace) -> None:
    for elo, nodes in CALIBRATION.items():
        if not args.elos or elo in args.elos:
            result = match(args, ["self", args.stockfish], [elo, elo], ["--chess", f"--nodes={nodes}", *size(args)])
            print(f"{elo} against Stockfish at {elo}: {summary(result)}")


def clock(args: argparse.Namespace) -> None:
    options = ["--tc=180+0", f"--games={CLOCK_GAMES}", f"--concurrency={CLOCK_GAMES}"]
    for elo in args.elos or [1600]:
        result = match(args, [f"cards:{args.binary}"] * 2, [elo, elo], options)
        print(f"{elo} at 3+0: {result['late']} of {result['games']} games lost on time, forfeits {result['forfeits']}")


def spar(args: argparse.Namespace) -> None:
    for elo, *options in ([400], [400, "--chess"], [1200]):
        if not args.elos or elo in args.elos:
            command = [args.shared / "tools/spar.py", args.binary, "--elo", elo, "--games", args.games, *options]
            print(f"the beginner against {elo}", *options, output(sys.executable, *command), end="")


def moves(args: argparse.Namespace) -> None:
    print(output(sys.executable, args.shared / "tools/match_moves.py", args.binary, args.shared / "data/games.pgn"))


PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    part.__name__: part for part in (ladder, calibration, clock, spar, moves)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--elos", type=int, nargs="+", help="only these levels")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--level", default="expert", help="the ladder's deck: this level of cards and those below")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    args = parser.parse_args()
    for name in args.parts:
        if name in ("spar", "moves") and not (args.shared / "tools").is_dir():
            print(f"{name} is left out: there is no {args.shared / 'tools'}")
        else:
            PARTS[name](args)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
