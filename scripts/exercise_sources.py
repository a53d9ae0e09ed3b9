"""The positions that make_exercises.py mines: openings to play from, the sharp moments of games, and variants of
composed positions. All are written for this project."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import chess

from check_claims import POINTS, lead

OPENINGS = """\
e4 e5 Nf3 Nc6 Bb5
e4 e5 Nf3 Nc6 Bc4
e4 e5 Nf3 Nc6 d4
e4 e5 Nf3 Nf6
e4 e5 Nf3 d6
e4 e5 f4
e4 e5 d4 exd4 c3
e4 e5 Bc4
e4 c5
e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6 O-O-O
e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 g6 c4
e4 c5 Nf3 e6 d4 cxd4 Nxd4 a6 c4 Nf6 Nc3 d6 Be2 b6
e4 e6
e4 e6 d4 d5 e5 c5 c3
e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+ bxc3
e4 c6
e4 c6 d4 d5 exd5 cxd5 c4 Nf6 Nc3 e6 Nf3 Be7 cxd5 Nxd5
e4 d5
e4 d6 d4 Nf6 Nc3 g6
d4 d5 c4
d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3
d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 b6 cxd5 exd5 Bd3 c5 dxc5 bxc5
d4 d5 c4 c6
d4 d5 Bf4 Nf6 e3
d4 Nf6 Nf3 e6 Bf4 c5 e3
d4 d5 Nf3 Nf6 e3
d4 d5 e3 Nf6 Bd3 c5 c3 Nc6 f4
d4 f5 g3 Nf6 Bg2 e6 Nf3 d5 O-O Bd6 c4 c6
d4 Nf6 c4 g6 Nc3 Bg7 e4 d6
d4 Nf6 c4 g6 Nf3 Bg7 g3 d6
d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7
d4 Nf6 c4 g6 Nc3 d5
d4 Nf6 c4 e6 Nc3 Bb4
d4 Nf6 c4 c5 d5 e6 Nc3 exd5 cxd5 d6
d4 Nf6 c4 c5 d5 b5
c4 c5 Nf3 Nf6 g3 b6 Bg2 Bb7 O-O e6 Nc3 Be7 d4 cxd4 Qxd4 d6 Rd1 a6
c4 e5 Nc3 Nf6 g3
Nf3 d5 g3
""".splitlines()

FULL_SET = {chess.PAWN: 8, chess.KNIGHT: 2, chess.BISHOP: 2, chess.ROOK: 2, chess.QUEEN: 1, chess.KING: 1}
PLIES_TO_PROFIT = 6
PLIES_TO_MATE = 9
MOST_MEN_TO_GRAFT = 16
Men = dict[chess.Square, chess.Piece]


@dataclass
class Moments:
    """Positions of games, as FENs, by what the move that was played there led to."""

    gains: list[str]
    offers: list[str]
    mates: list[str]

    def add(self, moves: list[chess.Move]) -> None:
        board, boards = chess.Board(), []
        for move in moves:
            boards.append(board.copy(stack=False))
            board.push(move)
        leads = [lead(each, chess.WHITE) for each in [*boards, board]]
        for ply, (before, move) in enumerate(zip(boards, moves, strict=True)):
            sign, left = 1 if before.turn else -1, len(moves) - ply
            now, later = sign * leads[ply], [sign * each for each in leads[ply + 1 : ply + PLIES_TO_PROFIT + 3]]
            mates = board.is_checkmate() and left % 2 == 1 and left <= PLIES_TO_MATE
            if mates and left <= 5 and now <= POINTS[chess.QUEEN]:
                self.mates.append(before.fen())
            if (
                left < 3
                or not -5 <= now <= 4
                or not (mates or min(later[PLIES_TO_PROFIT - 1 :], default=now) >= now + 2)
            ):
                continue
            if later[1] <= now - 2 and moves[ply + 1].to_square == move.to_square:
                self.offers.append(before.fen())
            if later[1] <= now + 1 and (mates or max(later[2:5]) >= now + 2):
                self.gains.append(before.fen())


@dataclass
class Seed:
    """A position that has a pattern, or nearly, with the squares that show it."""

    board: chess.Board
    squares: list[chess.Square]

    def moved(self, files: int, flip: bool, mirror: bool) -> "Seed | None":
        """The same on other files, on the other wing, or with the colours swapped."""

        def place(square: chess.Square) -> chess.Square | None:
            file = (7 - chess.square_file(square) if flip else chess.square_file(square)) + files
            rank = 7 - chess.square_rank(square) if mirror else chess.square_rank(square)
            return chess.square(file, rank) if 0 <= file < 8 else None

        squares = [to for square in self.squares if (to := place(square)) is not None]
        board = chess.Board(None)
        board.turn, board.fullmove_number = self.board.turn != mirror, self.board.fullmove_number
        for square, man in self.board.piece_map().items():
            if (to := place(square)) is not None:
                board.set_piece_at(to, chess.Piece(man.piece_type, man.color != mirror))
        is_whole = len(squares) == len(self.squares) and chess.popcount(board.kings) == 2
        return Seed(board, squares) if is_whole else None

    def distance(self, square: chess.Square) -> int:
        return min((chess.square_distance(square, shown) for shown in self.squares), default=0)


def grafted(seed: Seed, games: list[chess.Board], chance: random.Random) -> Men:
    """The seed's pattern in the surroundings of a game whose kings stand much like its own."""
    men = seed.board.piece_map()
    kept = {
        at: man for at, man in men.items() if man.piece_type not in (chess.PAWN, chess.KING) or seed.distance(at) <= 2
    }
    kings = [(at, man.color) for at, man in kept.items() if man.piece_type == chess.KING]
    host = min(
        chance.sample(games, min(60, len(games))),
        key=lambda game: sum(chess.square_distance(at, game.king(side) or 0) for at, side in kings),
    )
    share = chance.uniform(0.6, 1)
    for at, man in host.piece_map().items():
        alike = [other for other, same in kept.items() if same == man]
        has_room = len(alike) < FULL_SET[man.piece_type] and at not in kept
        if man.piece_type == chess.PAWN:
            has_room &= all(chess.square_file(other) != chess.square_file(at) for other in alike)
        if has_room and (man.piece_type == chess.KING or (seed.distance(at) > 1 and chance.random() < share)):
            kept[at] = man
    return kept


def edited(men: Men, seed: Seed, edits: int, chance: random.Random) -> Men:
    """With a man gone, a man moved, or a pawn more for each side, so many times."""
    men = dict(men)
    for _ in range(edits):
        at, what = chance.choice(list(men)), chance.random()
        if what < 0.12 and men[at].piece_type != chess.KING:
            del men[at]
        elif what < 0.75:
            board = chess.BaseBoard(None)
            board.set_piece_map(men)
            is_line_piece = men[at].piece_type in (chess.BISHOP, chess.ROOK, chess.QUEEN, chess.KNIGHT)
            reach = board.attacks(at) if is_line_piece else chess.SquareSet(chess.BB_KING_ATTACKS[at])
            if free := [to for to in reach if to not in men]:
                men[chance.choice(free)] = men.pop(at)
        else:
            file, rank = chance.randrange(8), chance.randrange(1, 5)
            pair = {chess.square(file, rank): "P", chess.square(file, chance.randrange(rank + 1, 7)): "p"}
            has_pawn = any(man.piece_type == chess.PAWN and chess.square_file(on) == file for on, man in men.items())
            if not has_pawn and all(on not in men and on not in seed.squares for on in pair):
                men |= {on: chess.Piece.from_symbol(letter) for on, letter in pair.items()}
    return men


def is_natural(board: chess.Board) -> bool:
    """Whether a game without promotions could have led to it."""

    def is_possible(side: chess.Color) -> bool:
        bishops, pawns = board.pieces_mask(chess.BISHOP, side), board.pieces_mask(chess.PAWN, side)
        files = sum(bool(pawns & file) for file in chess.BB_FILES)
        return (
            all(len(board.pieces(kind, side)) <= most for kind, most in FULL_SET.items())
            and all(chess.popcount(bishops & shade) <= 1 for shade in (chess.BB_LIGHT_SQUARES, chess.BB_DARK_SQUARES))
            and chess.popcount(pawns) - files <= min(2, 16 - chess.popcount(board.occupied_co[not side]))
        )

    return board.is_valid() and all(map(is_possible, chess.COLORS)) and not board.is_insufficient_material()


def variants(seeds: list[Seed], games: list[chess.Board], chance: random.Random) -> Iterator[str]:
    """Natural positions that are like the seeds, without end."""
    while True:
        turned = chance.choice(seeds).moved(
            chance.choice([0, 0, 0, -1, 1, -2, 2]), chance.random() < 0.3, chance.random() < 0.5
        )
        if turned is None:
            continue
        board, men = turned.board, turned.board.piece_map()
        has_pieces = sum(man.piece_type not in (chess.PAWN, chess.KING) for man in men.values()) > 1
        if has_pieces and len(men) <= MOST_MEN_TO_GRAFT and chance.random() < 0.65:
            men = edited(grafted(turned, games, chance), turned, chance.randrange(3), chance)
            board.fullmove_number = max(board.fullmove_number, 20)
        else:
            men = edited(men, turned, chance.randint(1, 5), chance)
        board.set_piece_map(men)
        board.castling_rights = chess.BB_CORNERS
        board.castling_rights = board.clean_castling_rights()
        if board.fullmove_number == 1:
            board.fullmove_number = 60 - len(men)
        if is_natural(board):
            yield board.fen()
