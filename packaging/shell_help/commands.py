"""Reads what a program's --help says of its commands and options."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

HEADING = re.compile(r"(positionals|options|subcommands):", re.IGNORECASE)
ENTRY = re.compile(r"(?P<names>[^\s,]+(?:,\s*-[^\s,]+)*)\s*(?P<rest>.*)")
# What CLI11 adds after the name of a value.
REMARKS = re.compile(r"(^|\s+)(\.\.\.|REQUIRED|Needs:|Excludes:).*")


class UnreadableHelp(Exception):
    pass


@dataclass
class Entry:
    """An option, a positional argument or the name of a command."""

    names: list[str]
    text: str
    # Empty for a flag.
    value: str = ""
    is_required: bool = False
    is_repeated: bool = False


@dataclass
class Command:
    words: list[str]
    summary: str = ""
    usage: str = ""
    notes: list[str] = field(default_factory=list)
    positionals: list[Entry] = field(default_factory=list)
    options: list[Entry] = field(default_factory=list)
    commands: list["Command"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.words[-1]


def ask(program: Path, *arguments: str) -> str:
    done = subprocess.run([program, *arguments], capture_output=True, encoding="utf-8", check=False)
    return done.stdout + done.stderr


def entry_of(left: str, text: str) -> Entry:
    match = ENTRY.fullmatch(left.strip())
    assert match
    rest = match["rest"]
    return Entry(re.split(r",\s*", match["names"]), text.strip(), REMARKS.sub("", rest),
                 is_required="REQUIRED" in rest, is_repeated="..." in rest)


def entries_of(lines: list[str], column: int) -> list[Entry]:
    """Each is on the left, with its text from `column` on; or below it, if it is too long."""
    entries: list[Entry] = []
    for line, following in zip(lines, [*lines[1:], "-"]):
        if not line[:column].strip() and entries:
            entries[-1].text = f"{entries[-1].text} {line.strip()}".strip()
        elif line[column - 2:column] != "  " and not following[:column].strip():
            entries.append(entry_of(line, ""))
        else:
            entries.append(entry_of(line[:column], line[column:]))
    return entries


def read_command(program: Path, *words: str) -> Command:
    command = Command([program.name, *words])
    page = ask(program, *words, "--help")
    help_row = re.search(r"(?m)^ +(-h, *)?--help  +(?=\S)", page)
    if not help_row:
        raise UnreadableHelp(f"`{' '.join(command.words)} --help` does not list --help:\n{page}")
    rows: dict[str, list[str]] = {"positionals": [], "options": [], "subcommands": []}
    section = "options"
    for line in filter(str.strip, page.splitlines()):
        if heading := HEADING.fullmatch(line):
            section = heading[1].lower()
        elif line.startswith(" "):
            rows[section].append(line)
        elif line.lower().startswith("usage:"):
            command.usage = line.partition(program.name)[2].strip()
        elif command.summary:
            command.notes.append(line)
        else:
            command.summary = line
    column = len(help_row[0])
    command.positionals = entries_of(rows["positionals"], column)
    command.options = entries_of(rows["options"], column)
    command.commands = [read_command(program, *words, entry.names[0])
                        for entry in entries_of(rows["subcommands"], column)]
    return command


def read_engines(cli: Path) -> list[str]:
    """The program lists them when it refuses one."""
    refusal = ask(cli, "list", "--engine", "?", "level.diorama")
    listed = re.search(r"this Diorama has: (.+)", refusal)
    if not listed:
        raise UnreadableHelp(f"{cli.name} does not list its engines:\n{refusal}")
    return listed[1].split(", ")
