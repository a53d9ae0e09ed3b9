#!/usr/bin/env python3
"""Measures cards of your own, with copies of the built-in cards under new ids.

    measure_own_cards.py target/release/cardsharp GAMES.pgn

agreement: whether each copy is valid in the same positions as its card, with the same claims.
search:    the processor time of a search whose hand is copies, against one whose hand is their cards.
memory:    the server's, while it is sent one new deck after another (Linux only).
"""

import argparse
import itertools
import json
import re
import resource
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

PREFIX = "my-"
HAND = ["doubled-pawns", "knight-outpost", "rook-on-seventh", "bishop-pair", "bad-bishop", "open-file"]


def run(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def copies(binary: str) -> str:
    """A deck file with every built-in card, and a copy of each."""
    text = run([binary, "cards", "--export", "--definitions"])
    text = re.sub(r'^name = "', 'name = "My ', re.sub(r'^id = "', f'id = "{PREFIX}', text, flags=re.M), flags=re.M)
    return text.replace("format = 2", 'format = 2\nbuilt_in = "expert"', 1)


def positions(games: Path) -> Iterator[str]:
    with games.open(encoding="utf-8") as file:
        for game in iter(lambda: chess.pgn.read_game(file), None):
            yield from (node.board().fen() for node in list(game.mainline())[9::2])


def agreement(binary: str, deck: Path, fens: list[str]) -> None:
    cards = [json.loads(line) for line in run([binary, "cards", "--json"]).splitlines()]
    stated = [card["card"] for card in cards if card["pattern"]]
    wanted = ",".join(stated + [PREFIX + card for card in stated])
    command = [binary, "patterns", "--deck", str(deck), "--card", wanted, "--positions", "-", "--json"]
    valid = differences = 0
    for line in run(command, "\n".join(fens)).splitlines():
        claims = {card["card"]: card["claims"] for card in json.loads(line)["cards"]}
        valid += sum(card in claims for card in stated)
        differences += sum(claims.get(card) != claims.get(PREFIX + card) for card in stated)
    print(f"agreement: {len(stated)} cards, {len(fens)} positions, {valid} valid, {differences} differences")


def search(binary: str, deck: Path, fens: list[str]) -> None:
    def seconds(hand: list[str], pool: list[str]) -> float:
        cards = f"setoption name DeckFile value {deck}\ncards hand {','.join(hand)} pool {','.join(pool)}\n"
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run([binary], cards + "".join(f"position fen {fen}\ngo nodes 100000\n" for fen in fens))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    usual = [json.loads(line)["card"] for line in run([binary, "cards", "--json"]).splitlines()]
    own = [PREFIX + card for card in usual]
    own_hand = [PREFIX + card for card in HAND]
    base = seconds(HAND, usual)
    print(f"search: {seconds(own_hand[:1] + HAND[1:], usual + own_hand[:1]) / base:.2f} times as long with one copy")
    print(f"search: {seconds(own_hand, own) / base:.2f} times as long with nothing but copies")


def memory(binary: str, deck: str, folder: str, decks: int) -> None:
    command = [binary, "serve", "--no-open", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            url = server.stdout.readline().strip()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for number in range(1, decks + 1):
                body = json.dumps({"deck": deck.replace('name = "My ', f'name = "My {number} ')}).encode()
                request = urllib.request.Request(f"{url}api/v1/games", body, {"Content-Type": "application/json"})
                opener.open(request).read()
                if number in (decks // 4, decks // 2, decks):
                    resident = Path(f"/proc/{server.pid}/status").read_text().split("VmRSS:")[1].split()[0]
                    print(f"memory: {int(resident) / 1024:.0f} MB after {number} games, each with a new deck")
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("games", type=Path)
    parser.add_argument("--positions", type=int, default=5000)
    parser.add_argument("--decks", type=int, default=800)
    parser.add_argument("--only", choices=["agreement", "search", "memory"])
    args = parser.parse_args()
    text, fens = copies(args.binary), list(itertools.islice(positions(args.games), args.positions))
    with tempfile.TemporaryDirectory() as folder:
        deck = Path(folder, "copies.toml")
        deck.write_text(text, encoding="utf-8")
        if args.only in (None, "agreement"):
            agreement(args.binary, deck, fens)
        if args.only in (None, "search"):
            search(args.binary, deck, fens[:: max(1, len(fens) // 30)])
        if args.only in (None, "memory"):
            memory(args.binary, text, folder, args.decks)


if __name__ == "__main__":
    main()
