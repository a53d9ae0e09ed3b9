#!/usr/bin/env python3
"""A small engine for Chess With Cards, to start from. It needs `pip install chess`.

    cardsharp match self cards:python3 --engine-arg 2:examples/bot.py --level beginner

It grabs material, knows three cards, and gives back the cheapest piece. docs/rivals.md has the protocol.
"""

import sys
from collections.abc import Callable

import chess

WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
HOME_FILES = {"n": (1, 6), "bl": (2, 5), "bd": (2, 5), "r": (0, 7), "q": (3,)}


def pawns_on_files(board: chess.Board, side: chess.Color) -> list[int]:
    return [len(board.pieces(chess.PAWN, side) & file) for file in chess.BB_FILES]


def has_isolated_pawn(board: chess.Board, side: chess.Color) -> bool:
    counts = [0, *pawns_on_files(board, side), 0]
    return any(counts[file] and not counts[file - 1] + counts[file + 1] for file in range(1, 9))


# A card is valid if either side has its pattern.
CARDS: dict[str, Callable[[chess.Board, chess.Color], bool]] = {
    "doubled-pawns": lambda board, side: max(pawns_on_files(board, side)) > 1,
    "isolated-pawn": has_isolated_pawn,
    "open-file": lambda board, _: any(not board.pawns & file for file in chess.BB_FILES),
}


def kind_of(piece: chess.Piece, square: chess.Square) -> str:
    """As a `captured` list has it: a bishop comes back on its own colour."""
    shade = "l" if chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES else "d"
    return piece.symbol() + (shade if piece.piece_type == chess.BISHOP else "")


def pieces_on(board: chess.Board) -> list[str]:
    return [kind_of(piece, square) for square, piece in board.piece_map().items() if piece.symbol() in "NBRQnbrq"]


class Game:
    def __init__(self, words: list[str]) -> None:
        """Reads the words after `position`."""
        head, _, steps = " ".join(words).partition(" moves ")
        start, _, listed = head.partition(" captured ")
        self.board = chess.Board() if start == "startpos" else chess.Board(start.removeprefix("fen "))
        self.captured = [kind for kind in listed.split(",") if kind.strip("-")] if listed else self.missing()
        for step in steps.split():
            self.play(step)

    def missing(self) -> list[str]:
        pieces = pieces_on(chess.Board())
        for kind in pieces_on(self.board):
            if kind in pieces:
                pieces.remove(kind)
        return pieces

    def play(self, step: str) -> None:
        if "@" in step:
            square = chess.parse_square(step[2:])
            piece = chess.Piece(chess.Piece.from_symbol(step[0]).piece_type, not self.board.turn)
            self.board.set_piece_at(square, piece)
            self.captured.remove(kind_of(piece, square))
            if square == self.board.ep_square:
                self.board.ep_square = None
        else:
            move = chess.Move.from_uci(step)
            victim = self.board.piece_at(move.to_square)
            if victim and victim.piece_type != chess.PAWN:
                self.captured.append(kind_of(victim, move.to_square))
            self.board.push(move)

    def best_move(self) -> str:
        def gain(move: chess.Move) -> float:
            won = WORTH[self.board.piece_type_at(move.to_square) or chess.KING] + WORTH[move.promotion or chess.KING]
            risked = WORTH[self.board.piece_type_at(move.from_square) or chess.KING]
            is_guarded = self.board.is_attacked_by(not self.board.turn, move.to_square)
            return won - risked * is_guarded + self.board.gives_check(move) / 2

        return max(self.board.legal_moves, key=gain).uci()

    def best_card(self, hand: list[str]) -> str:
        known = (card for card in hand if card in CARDS)
        return next((card for card in known if any(CARDS[card](self.board, side) for side in chess.COLORS)), "none")

    def best_return(self) -> str:
        """The attacker's cheapest piece, on the empty square nearest to one of its starting squares."""
        owner = not self.board.turn
        theirs = [kind for kind in self.captured if kind[0].isupper() == owner]
        kind = min(theirs, key=lambda kind: "nbrq".index(kind[0].lower()))
        piece, rank = chess.Piece.from_symbol(kind[0]), 0 if owner == chess.WHITE else 7
        squares = [square for square in chess.SQUARES if kind_of(piece, square) == kind]
        homes = [file for file in HOME_FILES[kind.lower()] if chess.square(file, rank) in squares]

        def distance(square: chess.Square) -> int:
            return min((square % 8 - file) ** 2 + (square // 8 - rank) ** 2 for file in homes)

        empty = (square for square in squares if not self.board.piece_at(square))
        return f"{kind[0].upper()}@{chess.square_name(min(empty, key=distance))}"


def main() -> None:
    game = Game(["startpos"])
    hand: list[str] = []
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                print("id name Example bot\nuciok")
            case ["isready"]:
                print("readyok")
            case ["cards", "hand", cards, *_]:
                hand = cards.split(",")
            case ["position", *words]:
                game = Game(words)
            case ["go", "attack", *_]:
                print("bestcard", game.best_card(hand))
            case ["go", "return", *_]:
                print("bestreturn", game.best_return())
            case ["go", *_]:
                print("bestmove", game.best_move())
            case ["quit"]:
                return
        sys.stdout.flush()


if __name__ == "__main__":
    main()
