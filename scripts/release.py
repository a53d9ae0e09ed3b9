#!/usr/bin/env python3
"""Makes the release archives: the binary for this system, with its manual and completions, and the static site."""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
COMPLETIONS = {
    "bash": "cardsharp.bash",
    "zsh": "_cardsharp",
    "fish": "cardsharp.fish",
    "powershell": "_cardsharp.ps1",
    "elvish": "cardsharp.elv",
}


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=PROJECT, encoding="utf-8")


def build_binary() -> Path:
    lines = output("cargo", "build", "--release", "--locked", "--message-format", "json-render-diagnostics")
    return Path(next(filter(None, (json.loads(line).get("executable") for line in lines.splitlines()))))


def notices(system: str) -> str:
    """The licences of the crates that are linked, which ask to be passed on. The site has some of the same."""
    linked = output("cargo", "tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none")
    names = {tuple(line.split()[:2]) for line in linked.splitlines()}
    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", system))
    parts = []
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in names:
            parts.append(f"==== {crate['name']} {crate['version']} ({crate['license']}) ====")
            files = sorted(path for path in Path(crate["manifest_path"]).parent.iterdir() if path.is_file())
            texts = [path for path in files if path.name.upper().startswith(("LICEN", "COPY", "NOTICE"))]
            parts += [path.read_text(encoding="utf-8", errors="replace") for path in texts]
    return "\n\n".join(parts)


def gather_binary(binary: Path, folder: Path) -> None:
    for part in ("docs", "examples"):
        shutil.copytree(PROJECT / part, folder / part, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for file in (binary, PROJECT / "README.md"):
        shutil.copy(file, folder)
    made = {f"completions/{name}": output(binary, "completions", shell) for shell, name in COMPLETIONS.items()}
    made["man/cardsharp.1"] = output(binary, "man")
    for name, text in made.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.encode())


def release(binary: Path, site: Path | None, out: Path) -> list[Path]:
    name = "-".join(output(binary, "--version").split())
    system = output("rustc", "--print", "host-tuple").strip()
    with tempfile.TemporaryDirectory() as scratch:
        for_system, for_hosts = Path(scratch, f"{name}-{system}"), Path(scratch, f"{name}-site")
        gather_binary(binary, for_system)
        if site:
            shutil.copytree(site, for_hosts, ignore=shutil.ignore_patterns(".*"))
        else:
            output(sys.executable, "scripts/build_site.py", "--out", for_hosts)
        licences = notices(system).encode()
        for folder in (for_system, for_hosts):
            (folder / "THIRD-PARTY.txt").write_bytes(licences)
        kinds = {for_system: "zip" if "windows" in system else "gztar", for_hosts: "zip"}
        return [Path(shutil.make_archive(str(out / each.name), kinds[each], scratch, each.name)) for each in kinds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=PROJECT / "target/dist", help="default: target/dist")
    parser.add_argument("--binary", type=Path, help="one that is built already")
    parser.add_argument("--site", type=Path, help="the folder of one that is built already")
    arguments = parser.parse_args()
    try:
        binary = arguments.binary.resolve() if arguments.binary else build_binary()
        archives = release(binary, arguments.site, arguments.out.resolve())
        sums = "".join(f"{hashlib.sha256(each.read_bytes()).hexdigest()}  {each.name}\n" for each in archives)
        (arguments.out / "SHA256SUMS").write_bytes(sums.encode())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
    print(*archives, sep="\n")


if __name__ == "__main__":
    main()
