#!/usr/bin/env python3
"""Makes tables/exercises.txt, from the engine's own games and from variants of the composed positions.

`cardsharp exercises --from` finds and chooses them, and Stockfish must agree with each move. Every result is kept in
FOLDER, so a second run goes on where the first stopped. With --check, Stockfish only tries the binary's built-in set.
"""

import argparse
import hashlib
import io
import itertools
import json
import random
import re
import subprocess
import sys
import threading
import tomllib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn

import check_claims
from check_claims import MATE, Trial
from exercise_sources import OPENINGS, Moments, Seed, variants

ROOT = Path(__file__).resolve().parent.parent
HEADER = (
    "# card | verdict | side | position. Written by scripts/make_exercises.py, from self-play and composed positions.\n"
)
HITS, NEAR_MISSES = 8, 4
LEAST_HITS, LEAST_NEAR_MISSES = 6, 3
OPENING_PLIES = 14
# The two ratings, the number of games, and whether they start from OPENINGS.
MATCHES = [(2200, 1300, 400, False), (1800, 1000, 400, False), (2000, 1800, 380, True)]
MOST_MOMENTS = 600
ROUNDS = 2
THREADS = 2
VARIANTS = {"is": 200, "mate": 200, "could": 50}
# Games seldom have these, and their proofs are long.
ONLY_COMPOSED = [
    *("shouldering", "outflanking", "triangulation", "zugzwang", "mutual-zugzwang", "pawn-breakthrough"),
    *("underpromotion", "stalemate-trick", "perpetual-check", "windmill"),
]
SPECIAL_MOVES = ["castling", "en-passant"]
DRAWING = ["perpetual-check", "stalemate-trick"]
Exercise = dict[str, Any]


def read_cards() -> dict[str, Any]:
    tables = sorted((ROOT / "tables/cards").glob("*.toml"))
    return {
        card["id"]: card | {"family": table.stem}
        for table in tables
        for card in tomllib.loads(table.read_text(encoding="utf-8"))["card"]
    }


CARDS = read_cards()
DEBATABLE = (ROOT / "tables/debatable.txt").read_text(encoding="utf-8").splitlines()


def promises_gain(card: str) -> bool:
    return CARDS[card]["kind"] == "could" and bool(re.search(r"\b(gain|win|advantage|better)\b", CARDS[card]["phrase"]))


def is_debatable(exercise: Exercise) -> bool:
    """The miner leaves these out too, but what is kept in the folder may be older than the list."""
    kinds = (line.split(" | ", 1) for line in DEBATABLE if not line.startswith("#"))
    return any(card in ("*", exercise["card"]) and words in exercise["reason"] for card, words in kinds)


def position_line(exercise: Exercise) -> str:
    moves = exercise.get("moves")
    return f"{exercise['start']} moves {' '.join(moves)}" if moves else str(exercise["fen"])


def is_beside_the_point(board: chess.Board, line: list[str]) -> bool:
    """Whether a refutation takes something else than the man that moved, and could have done so anyway."""
    if len(line) < 2 or line[1][2:4] == line[0][2:4] or board.is_check():
        return False
    passed, reply = board.copy(), chess.Move.from_uci(line[1])
    passed.push(chess.Move.null())
    guards = board.attackers(board.turn, reply.to_square)
    is_free = passed.is_capture(reply) and chess.parse_square(line[0][:2]) not in guards
    return passed.is_legal(reply) and (is_free or bool(reply.promotion))


def refutation(engine: chess.engine.SimpleEngine, exercise: Exercise, strictly: bool) -> str:
    """What Stockfish has against an exercise, if anything. `strictly`, a second-best move is a fault too."""
    card, line, board = exercise["card"], exercise["line"], chess.Board(exercise["fen"])
    if not line or exercise["side"] != chess.COLOR_NAMES[board.turn]:
        return ""
    trial = Trial(engine, exercise["fen"], exercise | {"standing": False})
    is_hit, mates = exercise["verdict"] == "valid", trial.score > MATE / 2
    if CARDS[card]["family"] == "checkmates":
        end = board.copy()
        for move in line:
            end.push_uci(move)
        return "it is no mate" if end.is_checkmate() and not mates else ""
    if is_hit and (abs(trial.score) > 50 if card in DRAWING else promises_gain(card) and trial.fails_to_win()):
        return f"it scores {trial.score}"
    rest = [move for move in board.legal_moves if move.uci() != line[0]]
    lead = trial.score - trial.search(rest)[0] if rest else 0
    if is_hit:
        is_second_best = strictly and (lead < -80 or trial.score < -300)
        return f"another move is better by {-lead}" if is_second_best or (lead < -200 and trial.is_unsafe()) else ""
    if lead > 100 and trial.score > 100:
        return f"the near miss wins, by {lead}"
    return "the refuted move is as good as any" if strictly and len(line) > 1 and lead > -50 else ""


class Workshop:
    def __init__(self, binary: str, folder: Path, engine: chess.engine.SimpleEngine) -> None:
        self.binary, self.folder, self.engine = binary, folder, engine
        self.engine_lock = threading.Lock()
        self.found: dict[str, dict[str, Exercise]] = {card: {} for card in CARDS}

    def kept(self, question: object, work_out: Callable[[], Any]) -> Any:
        path = self.folder / f"{hashlib.sha256(repr(question).encode()).hexdigest()[:20]}.json"
        if not path.exists():
            path.with_suffix(".part").write_text(json.dumps(work_out()), encoding="utf-8")
            path.with_suffix(".part").rename(path)
        return json.loads(path.read_text(encoding="utf-8"))

    def ask(self, arguments: list[str], lines: Iterable[str]) -> Any:
        text = "\n".join(lines)
        return self.kept((arguments, text), lambda: answers(self.binary, arguments, text)) if text else []

    def play(self, seed: int, first: int, second: int, games: int, lines: list[str]) -> list[list[str]]:
        """Whole games, as moves in UCI form."""
        starts = {}
        for line in lines:
            board = chess.Board()
            moves = [board.push_san(word).uci() for word in line.split()]
            starts[board.board_fen()] = (board.fen(), moves)
        book, record = self.folder / f"{seed}.epd", self.folder / f"{seed}.pgn"
        book.write_text("".join(f"{fen}\n" for fen, _ in starts.values()), encoding="utf-8")
        options = f"--games {games} --seed {seed} --option 1:UCI_Elo={first} --option 2:UCI_Elo={second}".split()
        command = [self.binary, "selfplay", "--chess", "--nodes", "400", "--concurrency", "2", "--resume", *options]
        subprocess.run([*command, "--openings", book, "--out", record], check=True, capture_output=True)
        source = io.StringIO(record.read_text(encoding="utf-8"))
        played = iter(lambda: chess.pgn.read_game(source), None)
        return sorted(
            starts[game.board().board_fen()][1] + [move.uci() for move in game.mainline_moves()] for game in played
        )

    def games(self) -> list[list[str]]:
        games = []
        for seed, (first, second, count, has_book) in enumerate(MATCHES, 1):
            match = (seed, first, second, count, OPENINGS if has_book else [""])
            games += self.kept(match, lambda match=match: self.play(*match))  # type: ignore[misc]
        random.Random(1).shuffle(games)
        return games

    def mine(self, cards: list[str], lines: Iterable[str], each: int = HITS + NEAR_MISSES) -> Any:
        return self.ask(["exercises", ",".join(cards), "--from", "-", "--count", str(each * len(cards))], lines)

    def gather(self, cards: list[str], lines: Iterable[str], each: int = HITS + NEAR_MISSES) -> None:
        for exercise in self.mine(cards, lines, each):
            if not is_debatable(exercise) and not (exercise["line"] and self.objection(exercise)):
                self.found[exercise["card"]][position_line(exercise)] = exercise

    def objection(self, exercise: Exercise) -> Any:
        if exercise["verdict"] == "invalid" and is_beside_the_point(chess.Board(exercise["fen"]), exercise["line"]):
            return "it fails to an old threat"
        question = [exercise[field] for field in ("card", "fen", "verdict", "line")]
        with self.engine_lock:
            return self.kept(question, lambda: refutation(self.engine, exercise, strictly=True))

    def seeds(self, card: str) -> list[Seed]:
        cases = (ROOT / f"tests/cards/cases/{CARDS[card]['family']}.txt").read_text(encoding="utf-8").splitlines()
        lines = [CARDS[card]["example"], CARDS[card]["near_miss"]]
        lines += [case.split(" | ")[3] for case in cases if case.startswith(f"{card} | ")]
        seeds = []
        for answer in self.ask(["verdict", card, "--positions", "-"], lines):
            board, claim = chess.Board(answer["fen"]), next(iter(answer["claims"]), None)
            if claim and claim["side"] and CARDS[card]["kind"] == "could":
                board.turn = claim["side"] == "white"
            if claim and not claim["standing"] and board.is_valid():
                seeds += [Seed(board, squares_of(claim))] * (3 if answer["verdict"] == "valid" else 1)
        return seeds + [Seed(chess.Board(each["fen"]), squares_of(each)) for each in self.found[card].values()]

    def effort(self, card: str) -> tuple[bool, bool, int]:
        """Cards that need no more come first, and last those with long proofs and few finds."""
        hits, near_misses = tally(self.found[card].values())
        lack = max(LEAST_HITS - hits, 0) + max(LEAST_NEAR_MISSES - near_misses, 0)
        return lack > 0, CARDS[card]["kind"] == "could" and CARDS[card]["family"] != "checkmates", lack

    def finish(self, card: str, backgrounds: list[chess.Board]) -> Any:
        """Grows what the card lacks, and chooses among all that it has."""
        kind = "mate" if CARDS[card]["family"] == "checkmates" else CARDS[card]["kind"]
        for attempt in range(ROUNDS):
            if kind != "past" and is_short(self.found[card].values()) and (seeds := self.seeds(card)):
                grown = variants(seeds, backgrounds, random.Random(f"{card} {attempt}"))
                self.gather([card], self.kept((card, attempt, repr(seeds)), lambda: first(grown, VARIANTS[kind])))  # noqa: B023
        chosen = self.mine([card], self.found[card])
        # Without lines in the table, a card has its example and near miss, which serve better than a stray find or two.
        return chosen if len(chosen) > LEAST_NEAR_MISSES else []


def first(items: Iterable[str], count: int) -> list[str]:
    return list(itertools.islice(items, count))


def squares_of(claim: Any) -> list[chess.Square]:
    return [chess.parse_square(name) for name in claim["squares"] + [move[2:4] for move in claim["line"][:1]]]


def answers(binary: str, arguments: list[str], text: str = "") -> list[Any]:
    run = subprocess.run([binary, *arguments, "--json"], input=text, capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(run.stderr)
    return [json.loads(line) for line in run.stdout.splitlines()]


def sample_of(game: list[str], chance: random.Random) -> str:
    """One position from the first two thirds of a game."""
    board = chess.Board()
    for move in game[: chance.randint(len(game) // 10, 2 * len(game) // 3)]:
        board.push_uci(move)
    return board.fen()


def moments_of(games: list[list[str]]) -> dict[str, list[str]]:
    moments = Moments([], [], [])
    for game in games:
        moments.add([chess.Move.from_uci(move) for move in game])
    return vars(moments)


def make(shop: Workshop) -> None:
    games = shop.games()
    moments = shop.kept(games, lambda: moments_of(games))
    records = [f'[Event "?"]\n\n{" ".join(game)} *\n' for game in games]
    beginnings = [f'[Event "?"]\n\n{" ".join(game[:OPENING_PLIES])} *\n' for game in games]
    samples = [sample_of(game, random.Random(number)) for number, game in enumerate(games[:MOST_MOMENTS])]
    proved = [card for card in CARDS if CARDS[card]["kind"] == "could" and card not in ONLY_COMPOSED]
    mates, sacrifices = (
        [card for card in proved if CARDS[card]["family"] == name] for name in ("checkmates", "sacrifices")
    )
    rest = [card for card in proved if card not in mates + sacrifices]
    sharp = [card for card in rest if promises_gain(card) or CARDS[card]["family"] == "tactics"]
    sharp += ["discovered-check", "double-check", "cross-check"]
    sources = [
        ("structures", [card for card in CARDS if CARDS[card]["kind"] != "could"], records),
        ("openings", [card for card in CARDS if CARDS[card]["kind"] == "past"], beginnings[:MOST_MOMENTS]),
        ("mates", mates, moments["mates"]),
        ("special moves", SPECIAL_MOVES, records[: MOST_MOMENTS // 2]),
        ("safe moves", [card for card in rest if card not in sharp + SPECIAL_MOVES], samples),
        ("tactics", sharp, moments["gains"][:MOST_MOMENTS]),
        ("sacrifices", sacrifices, moments["offers"][:MOST_MOMENTS]),
    ]
    with ThreadPoolExecutor(THREADS) as pool:
        for (name, *_), _ in zip(sources, pool.map(lambda source: shop.gather(*source[1:]), sources), strict=True):
            print(name, file=sys.stderr, flush=True)
    backgrounds = [chess.Board(fen) for fen in moments["gains"]]
    chosen: dict[str, list[Exercise]] = {card: [] for card in CARDS}
    quick_first = sorted(CARDS, key=shop.effort)
    with ThreadPoolExecutor(THREADS) as pool:
        for card, exercises in zip(
            quick_first, pool.map(lambda card: shop.finish(card, backgrounds), quick_first), strict=True
        ):
            chosen[card] = exercises
            write_table(chosen)
            print(card, *tally(exercises), file=sys.stderr, flush=True)
    short = [card for card in CARDS if is_short(chosen[card])]
    print(f"{len(CARDS) - len(short)} cards have six hits and three near misses, but not", *short)


def write_table(chosen: dict[str, list[Exercise]]) -> None:
    rows = [
        (card, each["verdict"], each["side"] or "-", position_line(each)) for card in CARDS for each in chosen[card]
    ]
    text = HEADER + "".join(" | ".join(row) + "\n" for row in rows)
    (ROOT / "tables/exercises.txt").write_text(text, encoding="utf-8")


def tally(exercises: Iterable[Exercise]) -> tuple[int, int]:
    verdicts = [each["verdict"] for each in exercises]
    return verdicts.count("valid"), verdicts.count("invalid")


def is_short(exercises: Iterable[Exercise]) -> bool:
    hits, near_misses = tally(exercises)
    return hits < LEAST_HITS or near_misses < LEAST_NEAR_MISSES


def check(binary: str, engine: chess.engine.SimpleEngine) -> None:
    cards = [card for card in CARDS if CARDS[card]["kind"] == "could"]
    exercises = [each for each in answers(binary, ["exercises", ",".join(cards), "--count", "100000"]) if each["line"]]
    refuted = 0
    for exercise in exercises:
        if fault := refutation(engine, exercise, strictly=False):
            refuted += 1
            print(exercise["card"], exercise["fen"], fault, flush=True)
    print(f"Stockfish refutes {refuted} of {len(exercises)}")
    sys.exit(refuted > 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--folder", type=Path)
    task.add_argument("--check", action="store_true")
    parser.add_argument("--depth", type=int, default=12, help="of Stockfish's searches")
    parser.add_argument("--stockfish", default="stockfish")
    args = parser.parse_args()
    check_claims.LIMIT.depth = args.depth
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as engine:
        engine.configure({"Hash": 4})
        if args.check:
            check(args.binary, engine)
        else:
            args.folder.mkdir(parents=True, exist_ok=True)
            make(Workshop(args.binary, args.folder, engine))


if __name__ == "__main__":
    main()
