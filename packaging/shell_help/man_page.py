"""A program's man page, with a section for each of its commands."""

from commands import Command, Entry

# What `apropos` searches.
PURPOSES = {
    "diorama": "edit game levels while their objects run",
    "diorama-cli": "edit, play and export game levels without a window",
}


def escaped(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("`", r"\(ga").replace("'", r"\(aq")
    # A dot at the start of a line would make it a request.
    return r"\&" + "".join(letter if letter.isascii() else rf"\[u{ord(letter):04X}]" for letter in text)


def entry_lines(entry: Entry) -> list[str]:
    font = r"\fB" if entry.names[0].startswith("-") else r"\fI"
    names = ", ".join(rf"{font}{escaped(name)}\fR" for name in entry.names)
    value = rf" \fI{escaped(entry.value)}\fR" if entry.value else ""
    remarks = ["required"] * entry.is_required + ["repeatable"] * entry.is_repeated
    return [".TP", names + value, escaped(entry.text + (f" ({', '.join(remarks)})" if remarks else ""))]


def usage_line(command: Command) -> str:
    return rf"\fB{escaped(command.words[0])}\fR {escaped(command.usage)}"


def body_lines(command: Command) -> list[str]:
    lines = [escaped(command.summary)]
    for entry in command.positionals + command.options:
        lines += entry_lines(entry)
    for note in command.notes:
        lines += [".PP", escaped(note)]
    return lines


def man_page(program: Command, version: str, engines: list[str], others: list[str]) -> str:
    lines = [f'.TH {program.name.upper()} 1 "" "Diorama {version}" "User Commands"', ".nh", ".ad l",
             ".SH NAME", rf"{program.name} \- {PURPOSES[program.name]}",
             ".SH SYNOPSIS", usage_line(program),
             ".SH DESCRIPTION", *body_lines(program)]
    if program.commands:
        lines.append(".SH COMMANDS")
    for command in program.commands:
        lines += [f".SS {escaped(command.name)}", usage_line(command), ".PP", *body_lines(command)]
    lines += [".SH ENGINES", escaped(", ".join(engines)), ".SH SEE ALSO"]
    for other in others:
        lines += [f".BR {other} (1)", ".PP"]
    lines.append(r"The manual is in \fIshare/doc/diorama\fR, and in the editor\(aqs Help menu.")
    return "\n".join(lines) + "\n"
