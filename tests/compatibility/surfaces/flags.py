"""The commands, flags and environment variables that each program's --help lists."""

import re

import growth
from build import Build, run
from record import Present

REMEDY = "Users' scripts pass this. Keep it, as a second name if there is a better one."

PROGRAMS = ("strake", "strakectl", "strake-bot", "strake-client", "strake-import", "strake-test")
# The names, and then the kind of value or nothing, before the gap that the help follows.
FLAG = re.compile(r"^  (-[-\w,]+)(?: (\S+))?", re.MULTILINE)
SUBCOMMANDS = re.compile(r"^Subcommands:\n((?:  .*\n)+)", re.MULTILINE)
OWN_COMMANDS = re.compile(r"strakectl's own:\n\n((?:.+\n)+)")


def keeps_usage(new: str, old: str) -> bool:
    now, then = new.split(), old.split()
    return growth.starts_with(now, then) and all(word[0] == "[" for word in now[len(then):])


def state_help(present: Present, command: str, text: str) -> None:
    if usage := re.search(r"^Usage: (.*)", text, re.MULTILINE):
        words = usage[1].removeprefix(command).replace("[OPTIONS]", "").split()
        present.state(command, "usage", " ".join(words), keeps_usage)
    for names, value in FLAG.findall(text):
        for name in names.split(","):
            takes_value = value and value not in ("Needs:", "Excludes:")
            present.state(command, name, "takes a value" if takes_value else "stands alone")
            if choices := re.search(r"\{(.*)\}", value):
                present.state(command, f"{name} may be", choices[1].replace(",", " "),
                              growth.includes)
    for variable in re.findall(r"\bSTRAKE_[A-Z_]+", text):
        present.state(command, "reads", variable)
    for lines in OWN_COMMANDS.findall(text):
        for name, usage in re.findall(r"^([a-z]+(?: [a-z]+)?)((?: \S+)*)", lines, re.MULTILINE):
            present.state(f"{command} {name}", "usage", usage.strip(), keeps_usage)


def observe(build: Build, present: Present) -> None:
    for name in PROGRAMS:
        text = run(build.program(name), "--help").stdout
        state_help(present, name, text)
        for lines in SUBCOMMANDS.findall(text):
            for command in re.findall(r"^  (\w+)", lines, re.MULTILINE):
                state_help(present, f"{name} {command}",
                           run(build.program(name), command, "--help").stdout)
