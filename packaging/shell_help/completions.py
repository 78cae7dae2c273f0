"""A program's completions for bash, zsh and fish."""

import re
import shlex
from enum import Enum, auto

from commands import Command, Entry


class Offer(Enum):
    FILES = auto()
    FOLDERS = auto()
    NOTHING = auto()


def offer_for(value: str, engines: list[str]) -> Offer | list[str]:
    """Goes by what the help calls the value."""
    if value == "E":
        return engines
    if "|" in value:
        return value.split("|")
    if value == "DIR":
        return Offer.FOLDERS
    return Offer.NOTHING if re.fullmatch(r"N|NAME|.*[,=@].*|INDEX", value) else Offer.FILES


def function_name(command: Command) -> str:
    return "_" + re.sub(r"\W", "_", "_".join(command.words))


def bash_case(command: Command, engines: list[str]) -> list[str]:
    def complete(source: str) -> str:
        return f'mapfile -t COMPREPLY < <(compgen {source} -- "$word")'

    def words(names: list[str]) -> str:
        return complete("-W " + shlex.quote(" ".join(names)))

    others = {Offer.FILES: f"compopt -o filenames; {complete('-f')}", Offer.NOTHING: ":",
              Offer.FOLDERS: f"compopt -o filenames; {complete('-d')}"}
    lines = ['case $before in']
    for option in (option for option in command.options if option.value):
        offer = offer_for(option.value, engines)
        action = words(offer) if isinstance(offer, list) else others[offer]
        lines.append(f"{' | '.join(option.names)}) {action} ;;")
    options = words([name for option in command.options for name in option.names])
    plain = words([each.name for each in command.commands]) if command.commands else others[Offer.FILES]
    return [*lines, f"*) if [[ $word == -* ]]; then {options}; else {plain}; fi ;;", "esac"]


def bash(program: Command, engines: list[str]) -> str:
    body = ["local word=$2 before=$3 command=", "((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}",
            "case $command in"]
    for pattern, command in [*((each.name, each) for each in program.commands), ("*", program)]:
        body += [f"{pattern})", *("    " + line for line in [*bash_case(command, engines), ";;"])]
    name = function_name(program)
    return "\n".join([f"{name}() {{", *("    " + line for line in [*body, "esac"]), "}",
                      f"complete -F {name} {program.name}", ""])


def zsh_specifications(option: Entry, engines: list[str]) -> list[str]:
    def escaped(text: str) -> str:
        return re.sub(r"([\[\]:\\])", r"\\\1", text)

    offer = offer_for(option.value, engines)
    others = {Offer.FILES: "_files", Offer.FOLDERS: "_files -/", Offer.NOTHING: " "}
    action = f"({' '.join(offer)})" if isinstance(offer, list) else others[offer]
    value = f":{escaped(option.value)}:{action}" if option.value else ""
    return [f"*{name}[{escaped(option.text)}]{value}" for name in option.names]


def zsh_arguments(command: Command, engines: list[str], *rest: str) -> str:
    specifications = [each for option in command.options for each in zsh_specifications(option, engines)]
    return " \\\n        ".join(["_arguments", *map(shlex.quote, [*specifications, *rest])])


def zsh(program: Command, engines: list[str]) -> str:
    files = "*:file:_files"
    if not program.commands:
        return f"#compdef {program.name}\n{zsh_arguments(program, engines, files)}\n"
    names = " ".join(shlex.quote(f"{each.name}:{each.summary}") for each in program.commands)
    lines = [f"#compdef {program.name}", f"local -a names=({names})", "if ((CURRENT == 2)); then",
             "    " + zsh_arguments(program, engines, "1:command:{_describe command names}"),
             "    return", "fi", "shift words", "((CURRENT--))", "case $words[1] in"]
    for command in program.commands:
        lines += [f"{command.name})", f"    {zsh_arguments(command, engines, files)} ;;"]
    return "\n".join([*lines, "esac", ""])


def fish(program: Command, engines: list[str]) -> str:
    def quoted(text: str) -> str:
        return "'" + re.sub(r"(['\\])", r"\\\1", text) + "'"

    def naming(name: str) -> str:
        return f"-l {name[2:]}" if name.startswith("--") else f"-{'s' if len(name) == 2 else 'o'} {name[1:]}"

    def option_line(option: Entry, condition: str) -> str:
        offer = offer_for(option.value, engines)
        others = {Offer.FILES: "-r", Offer.FOLDERS: "-x -a '(__fish_complete_directories)'",
                  Offer.NOTHING: "-x"}
        value = f"-x -a {quoted(' '.join(offer))}" if isinstance(offer, list) else others[offer]
        parts = [start, condition, *map(naming, option.names), option.value and value]
        return " ".join([*filter(None, parts), "-d", quoted(option.text)])

    start = f"complete -c {program.name}"
    at_first = "-n __fish_use_subcommand" if program.commands else ""
    lines = [option_line(option, at_first) for option in program.options]
    for command in program.commands:
        lines.append(f"{start} {at_first} -f -a {command.name} -d {quoted(command.summary)}")
        # Not __fish_seen_subcommand_from, since a folder may be called "test" or "levels".
        condition = f"-n 'contains -- {command.name} (commandline -opc)[2]'"
        lines += [option_line(option, condition) for option in command.options]
    return "\n".join([*lines, ""])
