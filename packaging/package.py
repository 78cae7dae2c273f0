"""The work of `./dev package`: packs what `cmake --install` gives as a .deb and as a relocatable archive."""

import argparse
import email.utils
import getpass
import gzip
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
DOCUMENTS = "share/doc/diorama"
# What dpkg-shlibdeps cannot see, since it is loaded or run later. Qt's plugins for X11 and for SVG come with
# the libraries that are linked.
UNSEEN_DEPENDENCIES = ["fonts-dejavu-core", "libgl1", "libgl1-mesa-dri", "zdbsp"]
RECOMMENDED = ["fonts-droid-fallback", "qt6-wayland"]
# What the archive takes from the system. The graphics driver and the desktop's plugins load these too, so an
# older copy would break them.
SYSTEM_LIBRARIES = re.compile(
    r"(ld-linux.*|lib(c|m|gcc_s|stdc\+\+|z|bz2|zstd|expat|png16|crypto|Qt6\w+|SDL2-2\.0))\.so")
DESCRIPTION = """\
level editor that runs a game's objects while they are edited
 Diorama places objects in the levels of console games, plays them from their
 own C, C++, SOC or Lua, and exports the tables that the game is built with.
 .
 The package has the editor, and diorama-cli for builds and tests.
"""


@dataclass
class Release:
    version: str
    maintainer: str
    time: int
    is_fast: bool


def output_of(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def last_commit(placeholders: str) -> str:
    """Empty for sources that are no git checkout."""
    command = ["git", "log", "-1", f"--format={placeholders}"]
    return subprocess.run(command, cwd=HERE, capture_output=True, text=True, check=False).stdout.strip()


def release_of(tree: Path, is_fast: bool) -> Release:
    name, address = os.environ.get("DEBFULLNAME"), os.environ.get("DEBEMAIL")
    return Release(
        version=output_of(tree / "bin/diorama-cli", "--version").split()[-1],
        maintainer=f"{name or last_commit('%an') or getpass.getuser()} "
                   f"<{address or last_commit('%ae') or getpass.getuser() + '@' + platform.node()}>",
        time=int(os.environ.get("SOURCE_DATE_EPOCH") or last_commit("%ct") or time.time()),
        is_fast=is_fast)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def write_compressed(path: Path, data: bytes) -> None:
    path.write_bytes(gzip.compress(data, mtime=0))


def follow_debian_policy(usr: Path, release: Release) -> None:
    for page in files_in(usr / "share/man"):
        write_compressed(page.with_name(page.name + ".gz"), page.read_bytes())
        page.unlink()
    (usr / "share/zsh/site-functions").rename(usr / "share/zsh/vendor-completions")
    documents = usr / DOCUMENTS
    (documents / "LICENSE").unlink()
    (documents / "LICENSE").symlink_to("../../common-licenses/GPL-3")
    shutil.copyfile(HERE / "linux/copyright", documents / "copyright")
    date = email.utils.formatdate(release.time).replace("-0000", "+0000")
    changelog = (f"diorama ({release.version}) unstable; urgency=medium\n\n  * Diorama {release.version}.\n\n"
                 f" -- {release.maintainer}  {date}\n")
    write_compressed(documents / "changelog.gz", changelog.encode())


def linked_dependencies(root: Path) -> list[str]:
    # dpkg-shlibdeps works only in what looks like a source package.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "debian").mkdir()
        Path(folder, "debian/control").touch()
        answer = output_of("dpkg-shlibdeps", "-O", "--warnings=0", *files_in(root / "usr/bin"),
                           folder=Path(folder))
    return answer.partition("=")[2].split(", ")


def make_deb(tree: Path, release: Release, into: Path) -> Path:
    root = tree.parent / "deb"
    shutil.copytree(tree, root / "usr")
    follow_debian_policy(root / "usr", release)
    files = [path for path in files_in(root) if not path.is_symlink()]
    architecture = output_of("dpkg", "--print-architecture")
    (root / "DEBIAN").mkdir()
    fields = {
        "Package": "diorama",
        "Version": release.version,
        "Architecture": architecture,
        "Maintainer": release.maintainer,
        "Installed-Size": str(sum(path.stat().st_size // 1024 + 1 for path in files)),
        "Depends": ", ".join(linked_dependencies(root) + UNSEEN_DEPENDENCIES),
        "Recommends": ", ".join(RECOMMENDED),
        "Section": "devel",
        "Priority": "optional",
        "Description": DESCRIPTION.rstrip(),
    }
    control = [f"{name}: {text}\n" for name, text in fields.items()]
    sums = [f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n" for path in files]
    for name, lines in [("control", control), ("md5sums", sums)]:
        (root / "DEBIAN" / name).write_text("".join(lines), encoding="utf-8")
    package = into / f"diorama_{release.version}_{architecture}.deb"
    compression = ["-Zgzip", "-z1"] if release.is_fast else ["-Zxz"]
    output_of("env", f"SOURCE_DATE_EPOCH={release.time}", "dpkg-deb", "--root-owner-group", *compression,
              "--build", root, package)
    return package


def libraries_to_bundle(programs: list[Path]) -> dict[str, Path]:
    """By the names that they are loaded by."""
    places = dict(re.findall(r"(\S+) => (/\S+)", output_of("ldd", *programs)))
    libraries: dict[str, Path] = {}
    pending = list(programs)
    while pending:
        for name in re.findall(r"NEEDED +(\S+)", output_of("objdump", "--private-headers", pending.pop())):
            if name not in libraries and not SYSTEM_LIBRARIES.match(name):
                libraries[name] = Path(places[name]).resolve()
                pending.append(libraries[name])
    return libraries


def bundle_libraries(tree: Path) -> None:
    libraries = libraries_to_bundle(files_in(tree / "bin"))
    (tree / "lib/diorama").mkdir(parents=True)
    for name, path in libraries.items():
        shutil.copyfile(path, tree / "lib/diorama" / name)
    # Debian lists some files under /lib, which is a link to /usr/lib.
    patterns = [f"*/{path.parent.name}/{path.name}" for path in libraries.values()]
    for line in output_of("dpkg-query", "--search", *patterns).splitlines():
        package = line.partition(":")[0]
        shutil.copyfile(f"/usr/share/doc/{package}/copyright", tree / DOCUMENTS / f"licences/{package}.txt")


def make_archive(tree: Path, release: Release, into: Path) -> Path:
    bundle_libraries(tree)
    name = f"diorama-{release.version}-linux-{platform.machine()}"
    archive = into / f"{name}.tar.gz"
    tree.rename(tree.with_name(name))
    output_of("tar", "--create", "--file", archive, "--sort=name", f"--mtime=@{release.time}",
              "--owner=0", "--group=0", "--numeric-owner",
              f"--use-compress-program=gzip -n -{1 if release.is_fast else 9}", name, folder=tree.parent)
    return archive


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev package")
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--fast", action="store_true", help="compress less")
    arguments = parser.parse_args()
    into = arguments.build.resolve() / "packages"
    into.mkdir(exist_ok=True)
    os.umask(0o022)
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder, "tree")
        output_of("cmake", "--install", arguments.build, "--strip", "--prefix", tree)
        release = release_of(tree, arguments.fast)
        print(make_deb(tree, release, into))
        print(make_archive(tree, release, into))


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"package: {error}")
