#!/usr/bin/env python3
"""Measures the match runner: forfeits, shards, concurrency, overhead per move and memory.

    scripts/measure_arena.py target/release/cardsharp [--referee referee.py] [--only overhead memory]

The timings need an idle Linux machine with two cores. Outside engines and GNU parallel are looked for on PATH.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LEAST_SPEEDUP = 1.8
MOST_OVERHEAD_MS = 1.0
MOST_MEMORY_GROWTH = 1.05
MOVETIME_MS = 50
MOST_OVERRUN = 1.1


@dataclass
class Run:
    result: dict[str, Any]
    record: Path
    seconds: float
    own_seconds: float
    peak_kilobytes: int


def processor_time_at_exit(pid: int) -> float:
    """A process's own user and system time, without its children's."""
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder

    def match(self, name: str, engines: str, games: int, *arguments: object) -> Run:
        record = self.folder / f"{name}.pgn"
        command = [self.options.binary, "match", *engines.split(), "--games", games, "--out", record, "--json"]
        start = time.perf_counter()
        with (self.folder / f"{name}.log").open("w") as log:
            process = subprocess.Popen([*map(str, [*command, *arguments])], stdout=subprocess.PIPE, stderr=log)
            assert process.stdout
            output = process.stdout.read()
            own_seconds = processor_time_at_exit(process.pid)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{name} failed: {(self.folder / f'{name}.log').read_text()[-500:]}")
        return Run(json.loads(output), record, time.perf_counter() - start, own_seconds, usage.ru_maxrss)

    def soundness(self) -> bool:
        """Self-play and outside engines, some with clocks: no forfeit, and no rule broken."""
        half, nodes = self.options.outside_games // 2, self.options.nodes
        clocks = ["--tc", self.options.tc, "--time-trouble", 0.5]
        plans: list[tuple[str, str, int, list[object]]] = [
            ("selfplay", "self self", self.options.games, ["--nodes", nodes]),
            ("stockfish-nodes", "self stockfish", half, ["--nodes", nodes]),
            ("stockfish-clocks", "self stockfish", half, clocks),
            ("ethereal-movetime", "self ethereal-chess", half, ["--movetime", 10]),
            ("ethereal-clocks", "self ethereal-chess", half, clocks),
        ]
        sound = True
        for name, engines, games, limit in plans:
            run = self.match(name, engines, games, "--concurrency", 2, *limit)
            returns = sum(run.result["cards"]["returns"])
            print(f"{name}: {games} games, {returns} returns, forfeits {run.result['forfeits']}, {run.seconds:.0f} s")
            sound &= run.result["forfeits"] == [0, 0]
            if self.options.referee:
                sound &= subprocess.run([sys.executable, self.options.referee, run.record], check=False).returncode == 0
        return sound

    def shards(self) -> bool:
        """One run, the same at concurrency 2, and the same in four shards."""
        games, limit = self.options.shard_games, ["--nodes", str(self.options.nodes)]
        one = self.match("one", "self self:blind", games, *limit)
        two = self.match("two", "self self:blind", games, *limit, "--concurrency", 2)
        script = Path(__file__).with_name("match_parallel.sh")
        command = [str(script), str(self.folder / "shards"), "4", "self", "self:blind", "--games", str(games), *limit]
        subprocess.run(command, env=os.environ | {"CARDSHARP": self.options.binary}, check=True, capture_output=True)
        same = (self.folder / "shards/all.pgn").read_bytes() == one.record.read_bytes() and two.result == one.result
        speedup = one.seconds / two.seconds
        print(
            f"{games} games: the same in shards and at concurrency 2: {same}; concurrency 2 is {speedup:.2f}x as fast"
        )
        return same and speedup >= LEAST_SPEEDUP

    def overhead(self) -> bool:
        """An upper bound: all the time of a match at one node, the engines' own included, over its moves."""
        run = self.match("overhead", "stockfish stockfish", self.options.chess_games // 10, "--chess", "--nodes", 1)
        movetext = re.sub(r"(?m)^\[.*$", "", run.record.read_text())
        moves = len(re.findall(r"(?<!\S)[A-Za-z]\S*", movetext))
        milliseconds = 1000 * run.seconds / moves
        print(f"{moves} moves of plain chess: at most {milliseconds:.3f} ms a move")
        print(f"the arena's own processor time: {1000 * run.own_seconds / moves:.3f} ms a move")
        return milliseconds < MOST_OVERHEAD_MS

    def movetime(self) -> bool:
        """What moves and their cards took, against the limit that they share."""
        run = self.match("movetime", "self self:blind", 2, "--movetime", MOVETIME_MS)
        times = re.findall(r"%emt \d+:(\d+):([\d.]+)", run.record.read_text())
        spent = sorted(1000 * (60 * int(minutes) + float(seconds)) for minutes, seconds in times)
        over = sum(round(milliseconds) > MOVETIME_MS for milliseconds in spent)
        print(f"{len(spent)} moves at {MOVETIME_MS} ms: {over} over the limit, the longest {spent[-1]:.0f} ms")
        return spent[-1] <= MOVETIME_MS * MOST_OVERRUN

    def memory(self) -> bool:
        """Peak resident memory of a match, and of one a tenth as long."""
        sizes = (self.options.chess_games // 10, self.options.chess_games)
        runs = [self.match(f"memory-{games}", "self self", games, "--chess", "--nodes", 50) for games in sizes]
        print(", ".join(f"{run.result['games']} games: {run.peak_kilobytes} kB" for run in runs))
        return runs[1].peak_kilobytes <= runs[0].peak_kilobytes * MOST_MEMORY_GROWTH


def main() -> int:
    checks: dict[str, Callable[[Bench], bool]] = {
        check.__name__: check for check in (Bench.overhead, Bench.movetime, Bench.memory, Bench.shards, Bench.soundness)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("--only", nargs="+", choices=checks, default=list(checks))
    parser.add_argument("--referee", help="a script that checks a record against the rules")
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep the records")
    parser.add_argument("--games", type=int, default=1000, help="self-play card games")
    parser.add_argument("--outside-games", type=int, default=100, help="card games against each outside engine")
    parser.add_argument("--shard-games", type=int, default=40)
    parser.add_argument("--chess-games", type=int, default=1000, help="plain games for memory; a tenth for overhead")
    parser.add_argument("--nodes", type=int, default=500)
    parser.add_argument("--tc", default="2+0.02")
    options = parser.parse_args()
    os.environ["PATH"] += os.pathsep + "/usr/games"
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, options.keep or Path(scratch))
        bench.folder.mkdir(exist_ok=True)
        short = [name for name in options.only if not checks[name](bench)]
    print(f"short of its target: {', '.join(short)}" if short else "every target is met")
    return int(bool(short))


if __name__ == "__main__":
    sys.exit(main())
