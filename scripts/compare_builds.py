#!/usr/bin/env python3
"""Compares two builds on positions from real games.

    compare_builds.py OLD NEW GAMES.pgn verdicts [CARD...]
    compare_builds.py OLD NEW GAMES.pgn search

verdicts: for each card that NEW states as a pattern, how often the verdict differs, or else the valid and unclear
          claims' sides and squares.
search:   the processor time of the card search for a fixed number of nodes, with the same hands.
"""

import argparse
import itertools
import random
import resource
from pathlib import Path
from typing import Any

from card_frequency import answers
from measure_own_cards import positions, run

SEARCHES, NODES, ROUNDS, HAND = 20, 100_000, 5, 12


def essence(answer: dict[str, Any]) -> list[tuple[str, str, list[str]]]:
    claims = (claim for claim in answer["claims"] if claim["verdict"] != "invalid")
    return sorted((claim["verdict"], str(claim["side"]), sorted(claim["squares"])) for claim in claims)


def verdicts(builds: list[str], cards: list[str], fens: list[str]) -> None:
    same = 0
    for card in cards:
        old, new = (answers([build, "verdict", card, "--positions", "-"], fens) for build in builds)
        changed = [(fen, a, b) for fen, a, b in zip(fens, old, new, strict=True) if essence(a) != essence(b)]
        flipped = sum(a["verdict"] != b["verdict"] for _, a, b in changed)
        same += not changed
        if changed:
            print(f"{card}: {flipped} verdicts, {len(changed) - flipped} more in their claims, as in {changed[0][0]}")
    print(f"{same} of {len(cards)} cards are the same in all {len(fens)} positions")


def search(builds: list[str], pool: list[str], fens: list[str]) -> None:
    deal = random.Random(1)
    script = "".join(
        f"cards hand {','.join(deal.sample(pool, HAND))}\nposition fen {fen}\ngo nodes {NODES}\n"
        for fen in fens[:: len(fens) // SEARCHES]
    )

    def seconds(build: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run([build], script)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    rounds = [[seconds(build) for build in builds] for _ in range(ROUNDS)]
    old, new = (min(times) for times in zip(*rounds, strict=True))
    print(f"{old:.2f} s and {new:.2f} s at best: {new / old:.2f} times as long")
    print("each round:", " ".join(f"{new / old:.2f}" for old, new in rounds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("builds", nargs=2)
    parser.add_argument("games", type=Path)
    parser.add_argument("what", choices=["verdicts", "search"])
    parser.add_argument("cards", nargs="*")
    parser.add_argument("--positions", type=int, default=5000)
    args = parser.parse_args()
    fens = list(itertools.islice(positions(args.games), args.positions))
    old, new = ({card["card"]: card for card in answers([build, "cards"], [])} for build in args.builds)
    if args.what == "search":
        search(args.builds, list(old), fens)
    else:
        verdicts(args.builds, args.cards or [card for card in old if new[card]["pattern"]], fens)


if __name__ == "__main__":
    main()
