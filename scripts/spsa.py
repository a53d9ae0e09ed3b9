#!/usr/bin/env python3
"""Tunes the search's parameters by self-play, with SPSA on OpenBench's schedule. Run it again to resume.

    spsa.py target/release/cardsharp state.json --rounds 2000 -- --chess --nodes 5000 --games 2
    spsa.py target/release/cardsharp state.json --rounds 500 --quick starts.fen games -- --nodes 2000

Each round is a match of all parameters pushed one way at random, against all pushed the other way.
What follows `--` goes to `selfplay`, or with `--quick` to `train games`.
Without `--chess` there, the card game's values are tuned.
"""

import argparse
import json
import math
import random
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ALPHA = 0.602
GAMMA = 0.101
# The part of all rounds by which the first steps are damped.
STABILITY = 0.1
QUICK_GAMES_A_ROUND = 8


@dataclass
class Parameter:
    name: str
    value: float
    least: float
    most: float
    last_push: float
    last_rate: float

    def within_range(self, value: float) -> float:
        return min(max(value, self.least), self.most)


def output(command: list[str]) -> list[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def declared(binary: str, with_cards: bool) -> list[Parameter]:
    rows = (line.split(", ") for line in output([binary, "train", "parameters", *["--cards"] * with_cards]))
    return [Parameter(row[0], *map(float, row[2:])) for row in rows]


def play_round(command: list[str], parameters: list[Parameter], number: int, rounds: int, speed: float) -> None:
    chance = random.Random(number)
    pushes = [chance.choice((-1, 1)) * each.last_push * (rounds / number) ** GAMMA for each in parameters]
    for parameter, push in zip(parameters, pushes, strict=True):
        dither = chance.random()
        for engine, sign in ((1, 1), (2, -1)):
            value = math.floor(parameter.within_range(parameter.value + sign * push) + dither)
            command = [*command, "--option", f"{engine}:{parameter.name}={value}"]
    result = json.loads(output([*command, "--seed", str(number)])[-1])
    decay = ((STABILITY + 1) * rounds / (STABILITY * rounds + number)) ** ALPHA
    for parameter, push in zip(parameters, pushes, strict=True):
        gain = speed * parameter.last_rate * parameter.last_push**2 * decay
        parameter.value = parameter.within_range(parameter.value + gain * (result["wins"] - result["losses"]) / push)


def quick_round(positions: Path, folder: Path, scratch: Path, number: int) -> list[str]:
    starts = random.Random(number).choices(positions.read_text().splitlines(), k=QUICK_GAMES_A_ROUND)
    scratch.write_text("\n".join(starts))
    return ["train", "games", str(scratch), str(folder)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("state", type=Path, help="keeps the values after each round")
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--only", default="", help="tune only the parameters whose names start with one of these: a,b")
    parser.add_argument("--boldness", type=float, default=1, help="multiplies pushes and rates, for a short run")
    parser.add_argument(
        "--quick", type=Path, nargs=2, metavar=("POSITIONS", "FOLDER"), help="play games without proofs, and keep them"
    )
    parser.add_argument("match_options", nargs="+")
    args = parser.parse_intermixed_args()
    state: dict[str, Any] = json.loads(args.state.read_text()) if args.state.exists() else {"done": 0, "values": {}}
    parameters = declared(args.binary, "--chess" not in args.match_options)
    parameters = [each for each in parameters if each.name.startswith(tuple(args.only.split(",")))]
    if not parameters:
        parser.error(f"no parameter's name starts with {args.only}")
    for parameter in parameters:
        parameter.value = state["values"].get(parameter.name, parameter.value)
        parameter.last_push *= args.boldness
    for number in range(state["done"] + 1, args.rounds + 1):
        with tempfile.TemporaryDirectory() as temporary:
            command = ["selfplay", "--json"]
            if args.quick:
                command = quick_round(args.quick[0], args.quick[1], Path(temporary, "starts.fen"), number)
            play_round([args.binary, *command, *args.match_options], parameters, number, args.rounds, args.boldness)
        scratch = args.state.with_suffix(".new")
        scratch.write_text(json.dumps({"done": number, "values": {each.name: each.value for each in parameters}}))
        scratch.replace(args.state)
    for parameter in parameters:
        print(f"{parameter.name} = {round(parameter.value)}")


if __name__ == "__main__":
    main()
