#!/usr/bin/env python3
"""Plays plain chess against a UCI peer, with python-chess as the runner and the referee.

    play_peer.py target/release/cardsharp /usr/games/toga2 --games 100 --tc 2+0.02 --book openings.epd

Games come in pairs: same opening, colours swapped. The exit status is 1 if the first engine forfeits a game
or scores less than --least.
"""

import argparse
import math
import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine
import chess.pgn

ILLEGAL_MOVE = "illegal move"
LOSS_ON_TIME = "loss on time"
CRASH = "crash"
FORFEITS = (ILLEGAL_MOVE, LOSS_ON_TIME, CRASH)
Z_95 = 1.96
# An engine this far past its flag has hung.
GRACE_SECONDS = 10.0


@dataclass(frozen=True)
class Entrant:
    path: str
    options: dict[str, str]


@dataclass(frozen=True)
class TimeControl:
    base: float
    increment: float


@dataclass(frozen=True)
class Played:
    record: chess.pgn.Game
    points: float
    """The first engine's."""
    forfeit: tuple[int, str] | None
    """Which entrant, and why."""


def time_control(text: str) -> TimeControl:
    base, _, increment = text.partition("+")
    return TimeControl(float(base), float(increment or 0))


def engine_option(text: str) -> tuple[int, str, str]:
    """`1:Hash=64`, as the entrant's index, the name and the value."""
    which, _, setting = text.partition(":")
    name, equals, value = setting.partition("=")
    if which not in ("1", "2") or not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not like 1:Hash=64")
    return int(which) - 1, name, value


def openings(book: Path | None, count: int, seed: int) -> list[str]:
    if book is None:
        return [chess.STARTING_FEN] * count
    lines = [line for line in book.read_text().splitlines() if line.strip() and not line.startswith("#")]
    random.Random(seed).shuffle(lines)
    return [chess.Board(" ".join(lines[pair % len(lines)].split()[:4])).fen() for pair in range(count)]


def ask(engine: chess.engine.SimpleEngine, board: chess.Board, limit: chess.engine.Limit) -> chess.Move | str:
    """The engine's move, or why it forfeits."""
    try:
        move = engine.play(board, limit).move
    except chess.engine.EngineTerminatedError:
        return CRASH
    except chess.engine.EngineError:
        return ILLEGAL_MOVE
    except TimeoutError:
        return LOSS_ON_TIME
    return move if move and board.is_legal(move) else ILLEGAL_MOVE


def is_over(board: chess.Board) -> bool:
    return board.is_game_over() or board.is_repetition() or board.is_fifty_moves()


def play_out(board: chess.Board, engines: dict[bool, chess.engine.SimpleEngine], control: TimeControl) -> str | None:
    """Plays until the game ends, or the side to move forfeits for the reason returned."""
    clocks = dict.fromkeys(chess.COLORS, control.base)
    while not is_over(board):
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=control.increment,
            black_inc=control.increment,
        )
        watchdog = threading.Timer(clocks[board.turn] + GRACE_SECONDS, engines[board.turn].close)
        watchdog.start()
        start = time.monotonic()
        answer = ask(engines[board.turn], board, limit)
        clocks[board.turn] -= time.monotonic() - start
        watchdog.cancel()
        if clocks[board.turn] < 0:
            return LOSS_ON_TIME
        if isinstance(answer, str):
            return answer
        clocks[board.turn] += control.increment
        board.push(answer)
    return None


def play_game(entrants: list[Entrant], fen: str, first_colour: bool, control: TimeControl) -> Played:
    board = chess.Board(fen)
    with ExitStack() as stack:
        engines = {}
        for entrant, colour in zip(entrants, (first_colour, not first_colour), strict=True):
            engine = stack.enter_context(chess.engine.SimpleEngine.popen_uci(entrant.path))
            engine.configure(entrant.options)
            engine.ping()
            engines[colour] = engine
        names = {colour: engine.id.get("name", "?") for colour, engine in engines.items()}
        forfeit = play_out(board, engines, control)
    lost = board.is_checkmate() or forfeit is not None
    if forfeit == LOSS_ON_TIME and board.has_insufficient_material(not board.turn):
        lost = False
    record = chess.pgn.Game.from_board(board)
    record.headers.update(White=names[chess.WHITE], Black=names[chess.BLACK])
    record.headers["Result"] = ("0-1" if board.turn == chess.WHITE else "1-0") if lost else "1/2-1/2"
    if forfeit:
        record.headers["Termination"] = forfeit
    second_to_move = int(board.turn != first_colour)
    return Played(record, second_to_move if lost else 0.5, (second_to_move, forfeit) if forfeit else None)


def play_match(args: argparse.Namespace) -> Iterator[Played]:
    entrants = [
        Entrant(path, {name: value for which, name, value in args.option if which == index})
        for index, path in enumerate((args.first, args.second))
    ]
    fens = openings(args.book, math.ceil(args.games / 2), args.seed)
    with ThreadPoolExecutor(args.concurrency) as pool:
        yield from pool.map(
            lambda number: play_game(entrants, fens[number // 2], number % 2 == 0, args.tc), range(args.games)
        )


def elo(share: float) -> float:
    return 400 * math.log10(share / (1 - share)) if 0 < share < 1 else math.copysign(math.inf, share - 0.5)


def summary(points: list[float]) -> str:
    share = sum(points) / len(points)
    margin = Z_95 * math.sqrt(sum((point - share) ** 2 for point in points)) / len(points)
    tally = f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"
    interval = f"{elo(share - margin):+.0f} to {elo(share + margin):+.0f}"
    return f"{len(points)} games, {tally}, {100 * share:.1f}%, Elo {elo(share):+.0f} ({interval})"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first", help="the engine whose score is reported")
    parser.add_argument("second", help="its peer")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--tc", type=time_control, default="2+0.02", help="seconds, plus seconds a move (2+0.02)")
    parser.add_argument("--book", type=Path, help="opening positions, one EPD or FEN a line")
    parser.add_argument("--seed", type=int, default=1, help="picks the openings")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--option", type=engine_option, action="append", default=[], metavar="1:Hash=64")
    parser.add_argument("--out", type=Path, help="a PGN file to append the games to")
    parser.add_argument("--least", type=float, default=0, help="the score to reach, in per cent")
    args = parser.parse_args()
    if args.games < 1 or args.concurrency < 1:
        parser.error("--games and --concurrency are at least 1")
    return args


def main() -> int:
    args = arguments()
    points: list[float] = []
    forfeits: Counter[tuple[int, str]] = Counter()
    for game in play_match(args):
        points.append(game.points)
        if game.forfeit:
            forfeits[game.forfeit] += 1
        if args.out:
            with args.out.open("a", encoding="utf-8") as file:
                print(game.record, end="\n\n", file=file)
        print(summary(points), game.record.headers.get("Termination", ""), file=sys.stderr)
    print(summary(points))
    for index, path in enumerate((args.first, args.second)):
        print(f"{path}: " + ", ".join(f"{kind} {forfeits[index, kind]}" for kind in FORFEITS))
    has_forfeited = any(forfeits[0, kind] for kind in FORFEITS)
    return int(has_forfeited or 100 * sum(points) < args.least * len(points))


if __name__ == "__main__":
    sys.exit(main())
