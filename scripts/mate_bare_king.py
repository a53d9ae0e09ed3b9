#!/usr/bin/env python3
"""Lets an engine mate a bare king that another defends, from random positions.

    mate_bare_king.py target/release/cardsharp /usr/games/stockfish --positions 20 --movetime 100

The exit status is 1 unless every game ends in mate within the fifty-move rule.
"""

import argparse
import random
import sys

import chess
import chess.engine

ENDINGS = ("Q", "R", "BB", "BN")


def random_position(pieces: str, chance: random.Random) -> chess.Board:
    """White to move, with no piece attacked and bishops on both colours."""
    while True:
        board = chess.Board(None)
        for square, letter in zip(chance.sample(chess.SQUARES, len(pieces) + 2), "kK" + pieces, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        is_attacked = any(board.is_attacked_by(chess.BLACK, s) for s in chess.SquareSet(board.occupied_co[chess.WHITE]))
        if board.is_valid() and not board.is_game_over() and not is_attacked:
            return board


def play(board: chess.Board, engines: list[chess.engine.SimpleEngine], limit: chess.engine.Limit) -> None:
    game = object()
    while not (board.is_game_over() or board.halfmove_clock >= 100 or board.is_repetition(3)):
        board.push(engines[board.ply() % 2].play(board, limit, game=game).move or chess.Move.null())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("attacker")
    parser.add_argument("defender")
    parser.add_argument("--endings", nargs="+", default=ENDINGS, choices=ENDINGS)
    parser.add_argument("--positions", type=int, default=20)
    parser.add_argument("--movetime", type=int, default=100, help="milliseconds")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    failures = 0
    start = chess.engine.SimpleEngine.popen_uci
    with start(args.attacker) as attacker, start(args.defender) as defender:
        for pieces in args.endings:
            chance, lengths = random.Random(args.seed), []
            for _ in range(args.positions):
                board = random_position(pieces, chance)
                play(board, [attacker, defender], chess.engine.Limit(time=args.movetime / 1000))
                if board.is_checkmate():
                    lengths.append(board.fullmove_number)
                else:
                    failures += 1
                    print(f"no mate from {board.root().fen()}")
            print(f"K{pieces}: {len(lengths)} of {args.positions} mated, in at most {max(lengths, default=0)} moves")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
