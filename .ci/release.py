#!/usr/bin/env python3
"""Builds one system's release files: the wheel, an archive of the plain command, and their checksums.

It needs Rust and Python 3.11 or later, and installs its other tools into the target folder.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from collections.abc import Iterator
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parent.parent
ZIG_TOOLS = ["cargo-zigbuild==0.24.1", "ziglang==0.17.1"]
THIRD_PARTY_FILE = "THIRD-PARTY-LICENSES.txt"
LICENCE_FILES = ("licen", "copying", "copyright", "notice", "unlicense")


def run(*command: str | Path) -> str:
    """Returns what the command prints. Its progress and errors go to the terminal."""
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def install_tools(folder: Path, packages: list[str]) -> Path:
    """Returns the folder of the tools' commands, which is put first on the PATH."""
    commands = Path(sysconfig.get_path("scripts", "venv", {"base": str(folder)}))
    if not shutil.which("pip", path=commands):
        venv.create(folder, clear=True, with_pip=True)
    run(commands / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *packages)
    os.environ["PATH"] = f"{commands}{os.pathsep}{os.environ['PATH']}"
    return commands


def build_wheel(tools: Path, target: str | None, glibc: str | None, licences: str, out: Path) -> Path:
    flags = ["--target", target] if target else []
    if glibc:
        flags += ["--zig", "--compatibility", f"manylinux_{glibc.replace('.', '_')}"]
    with tempfile.TemporaryDirectory() as scratch:
        # maturin packs all that is in the package's folder.
        notice = ROOT / "arena/python/holdem_arena" / THIRD_PARTY_FILE
        notice.write_text(licences, "utf-8")
        try:
            run(tools / "maturin", "build", "--release", "--locked", "--strip", "--out", scratch, *flags)
        finally:
            notice.unlink()
        (wheel,) = Path(scratch).glob("*.whl")
        return Path(shutil.copy(wheel, out))


def build_command(tools: Path, target: str | None, glibc: str | None) -> Path:
    cargo: list[str | Path] = [tools / "cargo-zigbuild", "zigbuild"] if glibc else ["cargo", "build"]
    if target:
        cargo += ["--target", f"{target}.{glibc}" if glibc else target]
    # A Windows without Visual C++'s runtime could not start the command otherwise.
    static_runtime = "target.'cfg(target_env = \"msvc\")'.rustflags = ['-Ctarget-feature=+crt-static']"
    cargo += ["--release", "--locked", "--package", "holdem-arena", "--config", static_runtime]
    messages = map(json.loads, run(*cargo, "--message-format=json-render-diagnostics").splitlines())
    (command,) = (message["executable"] for message in messages if message.get("executable"))
    return Path(command)


def dependencies(folder: str, system: str) -> Iterator[dict[str, str]]:
    """Cargo's metadata of the other people's crates that are built into the crate in `folder`."""
    flags = ["--locked", "--manifest-path", f"{folder}/Cargo.toml"]
    tree = run("cargo", "tree", *flags, "--target", system, "--edges=normal,no-proc-macro", "--prefix=none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = run("cargo", "metadata", *flags, "--filter-platform", system, "--format-version=1")
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in used:
            yield crate


def third_party_licences(folder: str, system: str) -> str:
    """Each licence's text once, under the crates that have it. Each build holds the ONNX player too."""
    users: dict[str, set[str]] = {}
    for crate in [*dependencies(folder, system), *dependencies("bots/policy", "wasm32-unknown-unknown")]:
        files = sorted(Path(crate["manifest_path"]).parent.iterdir())
        files = [file for file in files if file.is_file() and file.name.lower().startswith(LICENCE_FILES)]
        texts = [file.read_text("utf-8", "replace").strip() for file in files]
        for text in texts or [f"The package has no licence file. See {crate['repository']}"]:
            users.setdefault(text, set()).add(f"{crate['name']} {crate['version']} ({crate['license']})")
    return "".join("\n".join(["=" * 80, *sorted(crates), "", text, "\n"]) for text, crates in users.items())


def pack(command: Path, name: str, system: str, out: Path) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        folder.mkdir()
        for file in [command, ROOT / "README.md", ROOT / "LICENSE-APACHE", ROOT / "LICENSE-MIT"]:
            shutil.copy(file, folder)
        (folder / THIRD_PARTY_FILE).write_text(third_party_licences("arena", system), "utf-8")
        kind = "zip" if "windows" in system else "gztar"
        return Path(shutil.make_archive(str(out / name), kind, scratch, name))


def write_checksums(files: list[Path], path: Path) -> Path:
    """In the form that `sha256sum --check` reads."""
    lines = (f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files)
    path.write_text("".join(lines), "utf-8", newline="\n")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", help="a Rust target (default: this machine's)")
    parser.add_argument("--glibc", metavar="2.N", help="on Linux, link with Zig for this and later versions")
    parser.add_argument("--out", type=Path, help="the folder for the files (default: target/dist)")
    arguments = parser.parse_args()

    system = arguments.target or run("rustc", "--print", "host-tuple").strip()
    # Without a named target, Cargo reuses what an ordinary release build has compiled.
    target = system if arguments.target or arguments.glibc else None
    if not Path(run("rustc", "--print", "target-libdir", "--target", system).strip()).is_dir():
        run("rustup", "target", "add", system)
    workspace = json.loads(run("cargo", "metadata", "--no-deps", "--format-version=1"))
    (version,) = (crate["version"] for crate in workspace["packages"] if crate["name"] == "holdem-arena")
    target_folder = Path(workspace["target_directory"])
    out = (arguments.out or target_folder / "dist").resolve()
    out.mkdir(parents=True, exist_ok=True)

    packages = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]
    tools = install_tools(target_folder / "release-tools", packages + (ZIG_TOOLS if arguments.glibc else []))
    name = f"holdem-arena-{version}-{system}"
    files = [
        build_wheel(tools, target, arguments.glibc, third_party_licences("arena/python", system), out),
        pack(build_command(tools, target, arguments.glibc), name, system, out),
    ]
    print(*files, write_checksums(files, out / f"{name}.sha256"), sep="\n")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"release.py: {failure.cmd[0]} failed with status {failure.returncode}")
