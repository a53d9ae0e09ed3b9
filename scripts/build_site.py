#!/usr/bin/env python3
"""Builds the static site: the page's folder, with the engine as WebAssembly. docs/site.md tells how to publish it."""

import argparse
import base64
import gzip
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
PAGE = PROJECT / "src/web/page"
TARGET = "wasm32-unknown-unknown"
# Searches recurse.
STACK_BYTES = 16 << 20
SERVICE_WORKER = "service-worker.js"
# A static host sends no policy, so the page carries it.
POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'"


def compile_module() -> Path:
    libraries = subprocess.check_output(["rustc", "--print", "target-libdir", "--target", TARGET], text=True)
    if not Path(libraries.strip()).is_dir():
        sys.exit(f"This Rust cannot build WebAssembly yet. Run: rustup target add {TARGET}")
    command = ["cargo", "rustc", "--locked", "--lib", "--crate-type", "cdylib", "--target", TARGET]
    command += ["--profile", "site", "--no-default-features", "--features", "site"]
    command += ["--message-format", "json-render-diagnostics"]
    command += ["--", "-Ctarget-feature=+simd128", f"-Clink-arg=-zstack-size={STACK_BYTES}"]
    # Flags for this machine's processor mean nothing to WebAssembly.
    environment = {name: value for name, value in os.environ.items() if name != "RUSTFLAGS"}
    run = subprocess.run(command, cwd=PROJECT, env=environment, stdout=subprocess.PIPE, text=True, check=False)
    if run.returncode != 0:
        sys.exit(run.returncode)
    made = [name for line in run.stdout.splitlines() for name in json.loads(line).get("filenames", [])]
    return Path(next(name for name in made if name.endswith(".wasm")))


def replaced(text: bytes, old: str, new: str) -> bytes:
    if text.count(old.encode()) != 1:
        sys.exit(f"The page's folder should have this once: {old}")
    return text.replace(old.encode(), new.encode())


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def site_files(module: bytes) -> dict[str, bytes]:
    paths = [path for path in sorted(PAGE.rglob("*")) if path.is_file() and not path.name.startswith(".")]
    files = {path.relative_to(PAGE).as_posix(): path.read_bytes() for path in paths}
    files["site/engine.bin"] = gzip.compress(module, mtime=0)
    page, worker = files.pop("index.html"), files.pop(f"site/{SERVICE_WORKER}")

    charset = '<meta charset="utf-8">'
    page = replaced(page, charset, f'{charset}\n    <meta http-equiv="Content-Security-Policy" content="{POLICY}">')
    head = [
        '<meta name="version" content="VERSION">',
        '<link rel="manifest" href="site/manifest.json">',
        '<link rel="apple-touch-icon" href="site/icon.png">',
        '<link rel="stylesheet" href="site/site.css">',
        '<script type="module" src="site/start.js"></script>',
        # Otherwise each level of imports would wait for a round trip.
        *(f'<link rel="modulepreload" href="{path}">' for path in files if path.endswith(".js")),
    ]
    page = replaced(page, '<script type="module" src="main.js"></script>', "\n    ".join(head))

    hashes = {path: integrity(content) for path, content in files.items()}
    version = hashlib.sha256(json.dumps(hashes).encode() + page + worker).hexdigest()[:16]
    build = json.dumps({"version": version, "hashes": hashes}, indent=2)
    return files | {
        "index.html": replaced(page, '"VERSION"', f'"{version}"'),
        SERVICE_WORKER: replaced(worker, '{ version: "", hashes: {} }', build),
    }


def write(files: dict[str, bytes], folder: Path) -> None:
    """Writes over an earlier site, and deletes nothing: the folder may hold a clone's .git, or a host's settings."""
    present = [path for path in folder.glob("*") if not path.name.startswith(".")]
    if present and not (folder / "site/engine.bin").exists():
        sys.exit(f"{folder} holds other things than a site. Name a new folder.")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=PROJECT / "target/dist/site", help="default: target/dist/site")
    parser.add_argument("--module", type=Path, help="a .wasm that is built already, for work on the page alone")
    arguments = parser.parse_args()
    try:
        files = site_files((arguments.module or compile_module()).read_bytes())
        write(files, arguments.out)
    except OSError as error:
        sys.exit(str(error))
    print(f"{arguments.out}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
