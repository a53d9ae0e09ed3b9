#!/usr/bin/env python3
"""Tunes the weights of tables/card_play.toml by self-play (SPSA), and prints them after every pair of games.

    tune_cards.py target/release/cardsharp --pairs 700 -- --nodes 800 --openings openings.epd

Each pair is played with all weights pushed one way at random, against all pushed the other way.
What follows `--` goes to `match`.
"""

import argparse
import json
import random
import subprocess
import tomllib
from pathlib import Path

TABLE = Path(__file__).parent.parent / "tables/card_play.toml"
# How far each weight is pushed. The network's stays, since it is the unit.
PUSHES = {
    "network": 0,
    "card": 50,
    "first_ready": 40,
    "ready": 20,
    "pawn": 40,
    "piece_point": 12,
    "waiting_piece": 60,
    "captive": 25,
    "network_without_cards": 50,
    "blow_at_king": 8,
    "king_attacker": 14,
    "line_to_king": 4,
    "shelter_pawn": 15,
    "piece_at_home": 14,
}
# The part of a push that one game's win keeps.
STEP = 0.02


def lead(command: list[str], weights: dict[str, float], pushes: dict[str, int]) -> int:
    """Wins less losses of the weights pushed forwards."""
    for engine, sign in ((1, 1), (2, -1)):
        values = ",".join(str(round(weights[name] + sign * push)) for name, push in pushes.items())
        command = [*command, "--option", f"{engine}:CardWeights={values}"]
    result = json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1])
    return int(result["wins"] - result["losses"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("--pairs", type=int, default=700)
    parser.add_argument("match_options", nargs="+")
    args = parser.parse_intermixed_args()
    weights: dict[str, float] = tomllib.loads(TABLE.read_text())["weights"]
    chance = random.Random(1)
    for pair in range(1, args.pairs + 1):
        pushes = {name: push * chance.choice((-1, 1)) for name, push in PUSHES.items()}
        won = lead([args.binary, "selfplay", "--json", "--seed", str(pair), *args.match_options], weights, pushes)
        weights = {name: weights[name] + STEP * won * push for name, push in pushes.items()}
        print(pair, *(f"{name}={weight:.0f}" for name, weight in weights.items()), flush=True)


if __name__ == "__main__":
    main()
