#!/usr/bin/env python3
"""Fits the two numbers behind UCI_ShowWDL (src/search/score.rs) to games of the engine against itself.

    fit_wdl.py target/release/cardsharp openings.epd --games 200 --nodes 10000
"""

import argparse
import math
import random
from collections import Counter
from pathlib import Path

import chess
import chess.engine

DECIDED = 800


def play(engine: chess.engine.SimpleEngine, board: chess.Board, nodes: int) -> tuple[list[int], int]:
    """White's score at each move, and White's result: 1, 0 or -1."""
    scores, game = [], object()
    while not (board.is_game_over() or board.halfmove_clock >= 100 or board.is_repetition(3)):
        answer = engine.play(board, chess.engine.Limit(nodes=nodes), game=game, info=chess.engine.INFO_SCORE)
        scores.append(answer.info["score"].white().score(mate_score=10 * DECIDED))
        if abs(scores[-1]) >= DECIDED:
            return scores, 1 if scores[-1] > 0 else -1
        board.push(answer.move or chess.Move.null())
    return scores, 0


def surprise(samples: Counter[tuple[int, int]], lead: int, spread: int) -> float:
    total = 0.0
    for (score, result), count in samples.items():
        win, loss = (1 / (1 + math.exp(min((lead - side * score) / spread, 50))) for side in (1, -1))
        total -= count * math.log(max([1 - win - loss, win, loss][result], 1e-9))
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("book", type=Path)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=10_000)
    args = parser.parse_args()
    samples: Counter[tuple[int, int]] = Counter()
    with chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        for fen in random.Random(1).sample(args.book.read_text().splitlines(), args.games):
            scores, result = play(engine, chess.Board(fen), args.nodes)
            samples.update((round(score, -1), result) for score in scores)
    grid = [(lead, spread) for lead in range(40, 400, 5) for spread in range(20, 200, 5)]
    lead, spread = min(grid, key=lambda pair: surprise(samples, *pair))
    print(f"EVEN_ODDS_LEAD {lead}, ODDS_SPREAD {spread}, from {samples.total()} positions")


if __name__ == "__main__":
    main()
