#!/usr/bin/env python3
"""Prints a Markdown table of how often each card is valid in the games of a PGN file. Needs python-chess."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess.pgn


def position_lines(path: Path, most_games: int | None, every: int) -> Iterator[tuple[int, str]]:
    """Yields each game's number with the lines, as `--positions` reads them, of every `every`th of its positions."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        number = 0
        while (most_games is None or number < most_games) and (game := chess.pgn.read_game(file)):
            number += 1
            start = game.board().fen()
            moves = [move.uci() for move in game.mainline_moves()]
            # The first ply differs from game to game, so that an even step does not always meet the same side.
            for plies in range(1 + number % every, len(moves) + 1, every):
                yield number, f"{start} moves {' '.join(moves[:plies])}"


def answers(command: list[str], lines: list[str]) -> list[dict[str, Any]]:
    done = subprocess.run([*command, "--json"], input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} ended with status {done.returncode}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def positive(text: str) -> int:
    if not text.isdigit() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the cardsharp program")
    parser.add_argument("pgn", type=Path)
    parser.add_argument("--games", type=positive, help="read only the first so many games")
    parser.add_argument("--every", type=positive, default=1, help="judge one position in so many")
    parser.add_argument("--kind", choices=["is", "could", "past"], help="judge only cards of this kind")
    args = parser.parse_args()

    try:
        positions = list(position_lines(args.pgn, args.games, args.every))
    except OSError as error:
        sys.exit(f"{args.pgn}: {error.strerror}")
    if not positions:
        sys.exit(f"{args.pgn} has no moves")
    kind = ["--kind", args.kind] if args.kind else []
    found = answers([args.binary, "patterns", "--positions", "-", *kind], [line for _, line in positions])
    hits = [
        (game, card["card"]) for (game, _), answer in zip(positions, found, strict=True) for card in answer["cards"]
    ]
    in_positions = Counter(card for _, card in hits)
    in_games = Counter(card for _, card in set(hits))
    games = len({game for game, _ in positions})

    print(f"{len(positions)} positions from {games} games.\n")
    print("| card | kind | positions | % of positions | % of games |\n|---|---|--:|--:|--:|")
    for card in answers([args.binary, "cards"], []):
        name = card["card"]
        if args.kind in (None, card["kind"]):
            shares = f"{100 * in_positions[name] / len(positions):.2f} | {100 * in_games[name] / games:.1f}"
            print(f"| {name} | {card['kind']} | {in_positions[name]} | {shares} |")


if __name__ == "__main__":
    main()
