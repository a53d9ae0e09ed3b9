#!/usr/bin/env python3
"""Measures how quickly the engine starts and stops, and how much memory it takes. Linux only.

    uci_limits.py target/release/cardsharp

The exit status is 1 if a limit is passed. Run it on an idle machine.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MOST_START_MS = 30
MOST_STOP_MS = 20
MOST_EXTRA_MB = 50
THINKING_SECONDS = 0.15
FILLING_MS = 3000
MIDDLEGAME = "position startpos moves e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1 c8g4 h2h3 h7h5 d2d3 d8f6"
HINTS = "setoption name CardHints value true"


class Engine:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def send(self, *lines: str) -> None:
        assert self.process.stdin
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def wait_for(self, word: str) -> None:
        assert self.process.stdout
        if not any(line.startswith(word) for line in self.process.stdout):
            raise SystemExit(f"the engine ended before {word}")

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


@contextmanager
def started(binary: str) -> Iterator[Engine]:
    with subprocess.Popen([binary], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        engine = Engine(process)
        engine.send("uci")
        engine.wait_for("uciok")
        yield engine
        engine.send("quit")
        process.communicate()


def start_ms(binary: str) -> float:
    start = time.perf_counter()
    with started(binary):
        return 1000 * (time.perf_counter() - start)


def stop_ms(binary: str, setup: list[str], go: str, seconds: float) -> float:
    with started(binary) as engine:
        engine.send(*setup, MIDDLEGAME, "isready")
        engine.wait_for("readyok")
        engine.send(go)
        time.sleep(seconds)
        start = time.perf_counter()
        engine.send("stop")
        engine.wait_for("bestmove")
        return 1000 * (time.perf_counter() - start)


def extra_mb(binary: str, hash_mb: int) -> float:
    """Beyond the hash table, after a change of its size, on two threads, with every card judged."""
    with started(binary) as engine:
        for size in (hash_mb // 2, hash_mb):
            engine.send(f"setoption name Hash value {size}", "setoption name Threads value 2", HINTS)
            engine.send(MIDDLEGAME, f"go movetime {FILLING_MS}")
            engine.wait_for("bestmove")
        engine.send("verdict sacrifice")
        engine.wait_for("verdict")
        return engine.peak_mb() - hash_mb


def within(name: str, samples: list[float], most: int, unit: str) -> bool:
    print(f"{name:32} median {statistics.median(samples):5.1f}, worst {max(samples):5.1f} {unit} (at most {most})")
    return max(samples) <= most


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("--runs", type=int, default=20)
    args = parser.parse_args()
    binary, runs = args.binary, range(args.runs)
    stops = {
        "stop": ([], "go infinite", THINKING_SECONDS),
        "stop, two threads": (["setoption name Threads value 2"], "go infinite", THINKING_SECONDS),
        "stop, with hints": ([HINTS], "go infinite", THINKING_SECONDS),
        "stop while cards are judged": ([HINTS], "go depth 1", THINKING_SECONDS / 10),
    }
    held = [within("start to uciok", [start_ms(binary) for _ in runs], MOST_START_MS, "ms")]
    held += [within(name, [stop_ms(binary, *how) for _ in runs], MOST_STOP_MS, "ms") for name, how in stops.items()]
    held.append(within("memory beyond Hash", [extra_mb(binary, size) for size in (16, 256)], MOST_EXTRA_MB, "MB"))
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
