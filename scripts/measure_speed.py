#!/usr/bin/env python3
"""Measures the search's speed as two ratios, each from runs that take turns. The machine should be quiet.

    measure_speed.py target/release/cardsharp games.pgn

`bench` is compared with Stockfish's, and the card search with the plain one in positions of the games.
"""

import argparse
import itertools
import json
import random
import re
import statistics
import subprocess
from collections.abc import Callable
from pathlib import Path

from card_frequency import answers
from measure_own_cards import positions

SEARCHES, NODES, HAND = 20, 100_000, 12


def output(command: list[str], script: str = "") -> str:
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    return done.stdout + done.stderr


def own_bench(binary: str) -> float:
    return float(json.loads(output([binary, "bench", "--json"]))["nps"])


def peer_bench(stockfish: str) -> float:
    return float(re.findall(r"Nodes/second\s*: (\d+)", output([stockfish, "bench"]))[0])


def search_speed(binary: str, searches: list[str]) -> float:
    answered = output([binary], "".join(f"{search}\ngo nodes {NODES}\n" for search in searches)).split("bestmove")[:-1]

    def total(field: str) -> int:
        return sum(int(re.findall(rf" {field} (\d+)", lines)[-1]) for lines in answered)

    return 1000 * total("nodes") / total("time")


def compare(what: str, ours: Callable[[], float], peer: Callable[[], float], rounds: int) -> None:
    speeds = [(ours(), peer()) for _ in range(rounds)]
    ratios = sorted(first / second for first, second in speeds)
    first, second = (statistics.median(column) for column in zip(*speeds, strict=True))
    spread = f"from {ratios[0]:.2f} to {ratios[-1]:.2f}"
    print(f"{what}: {statistics.median(ratios):.2f} ({spread}); {first:,.0f} and {second:,.0f} nodes a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("games", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    args = parser.parse_args()
    deal, deck = random.Random(1), [card["card"] for card in answers([args.binary, "cards"], [])]
    fens = deal.sample(list(itertools.islice(positions(args.games), 2000)), SEARCHES)
    plain = [f"position fen {fen}" for fen in fens]
    with_cards = [f"cards hand {','.join(deal.sample(deck, HAND))}\n{search}" for search in plain]
    compare("bench to Stockfish's", lambda: own_bench(args.binary), lambda: peer_bench(args.stockfish), args.rounds)
    compare(
        "card search to plain",
        lambda: search_speed(args.binary, with_cards),
        lambda: search_speed(args.binary, plain),
        args.rounds,
    )


if __name__ == "__main__":
    main()
