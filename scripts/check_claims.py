#!/usr/bin/env python3
"""Has Stockfish check the referee's valid claims in random positions of real games.

A winning claim is wrong if Stockfish, after the claim's move, sees its side neither a pawn ahead nor gain material. A
safe move is wrong if it loses two points of material, scores two pawns under the best move, and leaves its side worse.
With `--read N`, N valid claims and two refusals of each card are printed with their boards instead.
"""

import argparse
import json
import random
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn

WINNING = [
    *("fork", "double-attack", "skewer", "winning-pin", "pile-on-the-pin", "discovered-attack", "trapped-piece"),
    *("capture-the-defender", "deflection", "attraction", "clearance", "interference", "x-ray", "quiet-move"),
    *("intermezzo", "sacrifice"),
]
SAFE = ["pin", "mate-threat", "seize-open-file", "invade-seventh", "develop-with-tempo", "rook-lift", "blockade"]
POINTS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
LIMIT = chess.engine.Limit(depth=13)
PLIES_TO_SETTLE = 8
MATE = 10_000


def game_positions(path: str) -> Iterator[str]:
    with Path(path).open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for move in list(game.mainline_moves())[:-1]:
                board.push(move)
                yield board.fen()


def answers(binary: str, card: str, fens: list[str]) -> list[Any]:
    command = [binary, "verdict", card, "--json", "--positions", "-"]
    run = subprocess.run(command, input="\n".join(fens), capture_output=True, text=True, check=True)
    return [json.loads(line) for line in run.stdout.splitlines()]


def lead(board: chess.Board, side: chess.Color) -> int:
    return sum(POINTS[man.piece_type] * (1 if man.color == side else -1) for man in board.piece_map().values())


class Trial:
    """Stockfish's view of one claim: the score after its move, and the material that the best line gains."""

    def __init__(self, engine: chess.engine.SimpleEngine, fen: str, claim: Any) -> None:
        self.engine, self.side, self.board = engine, claim["side"] == "white", chess.Board(fen)
        if not claim["standing"] and self.board.turn != self.side:
            self.board.turn, self.board.ep_square = self.side, None
        forced = None if claim["standing"] else [chess.Move.from_uci(claim["line"][0])]
        self.score, line = self.search(forced)
        end = self.board.copy()
        for ply, move in enumerate(line):
            if ply >= PLIES_TO_SETTLE and not end.is_capture(move):
                break
            end.push(move)
        self.gain = lead(end, self.side) - lead(self.board, self.side)

    def search(self, moves: list[chess.Move] | None) -> tuple[int, list[chess.Move]]:
        info = self.engine.analyse(self.board, LIMIT, root_moves=moves, game=object())
        return info["score"].pov(self.side).score(mate_score=MATE), info.get("pv", [])

    def fails_to_win(self) -> bool:
        return self.score < -MATE / 2 or (self.score < 100 and self.gain < 1)

    def is_unsafe(self) -> bool:
        loses = self.gain <= -2 or self.score < -MATE / 2
        return loses and self.score <= -150 and self.search(None)[0] - self.score >= 200


def check(args: argparse.Namespace, fens: list[str], cards: list[str], is_wrong: Callable[[Trial], bool]) -> str:
    wrong = total = 0
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as engine:
        for card in cards:
            valid = [each for each in answers(args.binary, card, fens) if each["verdict"] == "valid"]
            for answer in valid[: args.most]:
                total += 1
                if is_wrong(Trial(engine, answer["fen"], answer["claims"][0])):
                    wrong += 1
                    print(f"  {card} {answer['fen']} {answer['reason']}", flush=True)
    return f"{wrong} of {total}"


def read(args: argparse.Namespace, fens: list[str]) -> None:
    for card in args.cards or WINNING:
        valid: list[Any] = []
        refused: list[Any] = []
        for start in range(0, len(fens), 50):
            for answer in answers(args.binary, card, fens[start : start + 50]):
                (valid if answer["verdict"] == "valid" else refused).extend([answer] if answer["claims"] else [])
            if len(valid) >= args.read:
                break
        for answer in valid[: args.read] + refused[:2]:
            others = " ".join(variation["about"] for variation in answer["claims"][0]["variations"])
            print(f"{card}: {answer['verdict']}  {answer['fen']}\n{chess.Board(answer['fen'])}")
            print(f"{answer['reason']}\n{others}\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("games", help="a PGN file")
    parser.add_argument("cards", nargs="*", help="by default, all that win or are safe")
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--most", type=int, default=100, help="claims of each card")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--read", type=int, metavar="N")
    parser.add_argument("--stockfish", default="stockfish")
    args = parser.parse_args()
    fens = random.Random(args.seed).sample(list(game_positions(args.games)), args.positions)
    if args.read:
        read(args, fens)
        return
    winning, safe = ([card for card in cards if card in (args.cards or cards)] for cards in (WINNING, SAFE))
    print("winning claims that fail:", check(args, fens, winning, Trial.fails_to_win))
    print("safe moves that are not:", check(args, fens, safe, Trial.is_unsafe))


if __name__ == "__main__":
    main()
