#!/usr/bin/env python3
"""Compares an engine's reading of Syzygy tablebases with python-chess's, on random positions of every table.

    check_tablebases.py target/release/cardsharp FOLDER --positions 100

Every legal move must get the right result. The halfmove clock is set so that the result hangs on the exact distance.
"""

import argparse
import random
import sys
from pathlib import Path

import chess
import chess.engine
import chess.syzygy

FIFTY_MOVES = 100
# The distance of a capture, pawn move or mate, by its result.
ZEROING_DTZ = {2: 1, 1: FIFTY_MOVES + 1, 0: 0, -1: -FIFTY_MOVES - 1, -2: -1}


def random_position(table: str, chance: random.Random) -> chess.Board:
    first, second = chance.sample(table.split("v"), 2)
    men = first + second.lower()
    while True:
        board = chess.Board(None)
        board.turn = chance.choice(chess.COLORS)
        for square, letter in zip(chance.sample(chess.SQUARES, len(men)), men, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid() and any(board.legal_moves):
            return board


def dtz_of_move(tables: chess.syzygy.Tablebase, board: chess.Board, move: chess.Move) -> int:
    after = board.copy()
    after.push(move)
    if board.is_zeroing(move) or after.is_checkmate():
        return ZEROING_DTZ[-tables.probe_wdl(after)]
    dtz = -tables.probe_dtz(after)
    return dtz + (dtz > 0) - (dtz < 0)


def is_read_rightly(
    engine: chess.engine.SimpleEngine, tables: chess.syzygy.Tablebase, board: chess.Board, chance: random.Random
) -> bool:
    distances = {move: dtz_of_move(tables, board, move) for move in board.legal_moves}
    # One move is just in time for the fifty-move rule, or just too late.
    edge = abs(chance.choice(list(distances.values())))
    board.halfmove_clock = min(max(FIFTY_MOVES - edge + chance.randrange(2), 0), FIFTY_MOVES - 1)
    found = {}
    for line in engine.analyse(board, chess.engine.Limit(depth=1), multipv=len(distances)):
        score = line["score"].relative.score(mate_score=32000)
        found[line["pv"][0]] = (score > 0) - (score < 0)
    in_time = FIFTY_MOVES - board.halfmove_clock
    return found == {move: (dtz > 0) - (dtz < 0) if abs(dtz) <= in_time else 0 for move, dtz in distances.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--positions", type=int, default=100, help="for each table")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance, names, wrong = random.Random(args.seed), sorted(file.stem for file in args.folder.glob("*.rtbz")), 0
    with (
        chess.engine.SimpleEngine.popen_uci(args.engine) as engine,
        chess.syzygy.open_tablebase(str(args.folder)) as tables,
    ):
        engine.configure({"SyzygyPath": str(args.folder)})
        for name in names:
            for _ in range(args.positions):
                board = random_position(name, chance)
                if not is_read_rightly(engine, tables, board, chance):
                    wrong += 1
                    print(f"misread: {board.fen()}")
    print(f"{wrong} of {len(names) * args.positions} positions misread, in {len(names)} tables")
    return int(wrong > 0 or not names)


if __name__ == "__main__":
    sys.exit(main())
