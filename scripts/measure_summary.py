#!/usr/bin/env python3
"""Times `review --summary` on the first games of a file, and has Stockfish check every miss and blunder that it names.

One player takes White and Black in turn. A finding is confirmed if Stockfish scores the better move at least 1.5 pawns
above the move that was played, or sees it mate sooner.
"""

import argparse
import json
import resource
import subprocess
import time
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn

PLAYER = "Pupil"
LEAST_DIFFERENCE = 150
MATE = 100_000


def with_player(path: Path, count: int) -> str:
    games: list[str] = []
    with path.open() as file:
        while len(games) < count and (game := chess.pgn.read_game(file)):
            game.headers["Black" if len(games) % 2 else "White"] = PLAYER
            games.append(str(game))
    return "\n\n".join(games)


def is_confirmed(engine: chess.engine.SimpleEngine, miss: dict[str, Any], better: str, nodes: int) -> bool:
    board = chess.Board(miss["fen"])
    moves = board.parse_uci(better), board.parse_san(miss["next"].split()[-1])
    best, played = (
        engine.analyse(board, chess.engine.Limit(nodes=nodes), root_moves=[move])["score"].relative for move in moves
    )
    difference = best.score(mate_score=MATE) - played.score(mate_score=MATE)
    if difference >= (1 if best.is_mate() else LEAST_DIFFERENCE):
        return True
    name = miss.get("card", "blunder")
    print(f"unconfirmed: {name} {board.san(moves[0])} {best}, {miss['next']} {played}: {miss['fen']}")
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("games", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--nodes", type=int, default=200_000, help="Stockfish's, for each move")
    parser.add_argument("--keep", type=Path, help="where to write the summary's JSON")
    args = parser.parse_args()

    games, started = with_player(args.games, args.count), time.monotonic()
    command = [args.binary, "review", "-", "--player", PLAYER, "--summary", "--json"]
    output = subprocess.run(command, input=games, stdout=subprocess.PIPE, text=True, check=True).stdout
    usage, summary = resource.getrusage(resource.RUSAGE_CHILDREN), json.loads(output)
    seconds = f"{time.monotonic() - started:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} processor-seconds"
    print(f"{summary['games']} games: {seconds}")
    print(", ".join(f"{sum(c['times'] for c in summary[fate])} {fate}" for fate in ("makes", "suffers", "misses")))
    if args.keep:
        args.keep.write_text(output)

    misses = [position for count in summary["misses"] for position in count["positions"]]
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as engine:
        confirmed = sum(is_confirmed(engine, miss, miss["line"][0], args.nodes) for miss in misses)
        print(f"Stockfish confirms {confirmed} of {len(misses)} misses")
        confirmed = sum(is_confirmed(engine, each, each["better"], args.nodes) for each in summary["blunders"])
        print(f"Stockfish confirms {confirmed} of {len(summary['blunders'])} blunders")


if __name__ == "__main__":
    main()
