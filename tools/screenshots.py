"""The work of `./dev screenshots`: the manual's pick of what the tests that drive the editor see."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TESTS = "^gui_(tutorial|play|story|retarget)$"
# The viewport and the Timeline, in the window of gui_play.
ANIMATED_PART = "1055x608+225+86"


def wanted() -> set[str]:
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    return {Path(link).name for page in pages
            for link in re.findall(r"!\[[^]]*]\(([^)]+)\)", page.read_text(encoding="utf-8"))}


def command_for(name: str, taken: Path) -> list[str | Path]:
    """An animation NAME.gif is made of the pictures NAME-NUMBER.png."""
    if name.endswith(".png"):
        return ["convert", taken / name, "-strip", "-alpha", "off", "-quality", "95"]
    frames = sorted(taken.glob(Path(name).stem + "-[0-9]*.png"))
    return ["convert", "-delay", "30", *frames, "-crop", ANIMATED_PART, "+repage",
            "(", "+clone", "-set", "delay", "200", ")",
            "+dither", "+remap", "-layers", "OptimizePlus", "-layers", "OptimizeTransparency"]


def main() -> int:
    with tempfile.TemporaryDirectory() as taken:
        tests = ["ctest", "--test-dir", str(ROOT / "build"), "--output-on-failure", "-R", TESTS]
        if subprocess.run(tests, env={**os.environ, "DIORAMA_PICTURES": taken}, check=False).returncode != 0:
            return 1
        for name in sorted(wanted()):
            command = [*command_for(name, Path(taken)), ROOT / "docs" / name]
            if subprocess.run(command, check=False).returncode != 0:
                print(f"screenshots: no test made docs/{name}", file=sys.stderr)
                return 1
            print(f"docs/{name}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
