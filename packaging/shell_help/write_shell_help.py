"""usage: write_shell_help.py SHARE DIORAMA-CLI [DIORAMA]

Writes man pages and shell completions below SHARE. They come from the programs' --help, so they cannot drift.
"""

import sys
from pathlib import Path

import completions
from commands import UnreadableHelp, ask, read_command, read_engines
from man_page import man_page


def write_all(share: Path, programs: list[Path]) -> None:
    engines = read_engines(programs[0])
    for path in programs:
        program = read_command(path)
        version = ask(path, "--version").split()[-1]
        others = [other.name for other in programs if other != path]
        texts = {
            f"man/man1/{path.name}.1": man_page(program, version, engines, others),
            f"bash-completion/completions/{path.name}": completions.bash(program, engines),
            f"zsh/site-functions/_{path.name}": completions.zsh(program, engines),
            f"fish/vendor_completions.d/{path.name}.fish": completions.fish(program, engines),
        }
        for name, text in texts.items():
            (share / name).parent.mkdir(parents=True, exist_ok=True)
            (share / name).write_text(text, encoding="utf-8")


if len(sys.argv) < 3:
    sys.exit(__doc__)
try:
    write_all(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
except (OSError, UnreadableHelp) as error:
    sys.exit(f"cannot write the man pages and completions: {error}")
