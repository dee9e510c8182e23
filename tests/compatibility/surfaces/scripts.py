"""The script APIs of the server, the client and tests, as their TypeScript files declare them."""

import re
from collections.abc import Iterator

import growth
from build import ROOT, Build
from record import Present

REMEDY = ("Scripts that are already written use this. Keep it, and add an overload, an optional "
          "parameter or member, an alternative of a union, or a new name.")

BLOCK = re.compile(r"(namespace|module|interface|class) ([^{]*?) ?\{(.*)\}|const (\w+): \{(.*)\}")
MEMBER = re.compile(r'((?:type |function |const )?(?:"[^"]*"|\w+|\[[^]]*\]))(.*)')
OPTIONAL = re.compile(r"(readonly )?\w+\?|\.\.\.")


def statements(text: str) -> Iterator[str]:
    """A block ends at its brace, and anything else at a semicolon."""
    for statement in growth.split(text, ";"):
        while re.match(r"(declare |export )?(namespace|module|interface|class) ", statement):
            block = pieces(statement)
            end = next(at for at, piece in enumerate(block) if piece.startswith("{")) + 1
            yield "".join(block[:end])
            statement = "".join(block[end:]).strip()
        if statement:
            yield statement


def pieces(text: str) -> list[str]:
    """Text outside brackets, and whole bracketed groups, in turn."""
    found = [""]
    depth = 0
    for token in re.findall(r'=>|"[^"]*"|.', text):
        if token in growth.OPENERS and depth == 0:
            found.append("")
        found[-1] += token
        depth += (token in growth.OPENERS) - (token in growth.CLOSERS)
        if token in growth.CLOSERS and depth == 0:
            found.append("")
    return found


def extends(new: str, old: str) -> bool:
    """Whether `new` is `old` with more optional parameters, optional members or alternatives."""
    now, then = growth.split(new, "|"), growth.split(old, "|")
    if len(now) > 1:
        return all(any(extends(one, other) for one in now) for other in then)
    now, then = pieces(new), pieces(old)
    return len(now) == len(then) and all(
        group_extends(one, other) if index % 2 else one == other
        for index, (one, other) in enumerate(zip(now, then)))


def group_extends(new: str, old: str) -> bool:
    now, then = growth.split(new[1:-1], ",;"), growth.split(old[1:-1], ",;")
    if new[0] != old[0] or len(now) < len(then):
        return False
    if new[0] == "(":
        # A parameter's name is nothing to a script.
        kept = all(extends(*(re.sub(r"^(\.*)\w+", r"\1", each) for each in pair))
                   for pair in zip(now, then))
    else:
        kept = all(extends(*pair) for pair in zip(now, then))
    return kept and all(OPTIONAL.match(each) for each in now[len(then):])


def state_block(present: Present, subject: str, text: str) -> None:
    for statement in statements(text):
        statement = re.sub(r"^(declare|export) ", "", statement)
        if block := BLOCK.fullmatch(statement):
            head = block[2] or block[4]
            name = re.match(r'"[^"]*"|\w+', head)[0]
            inner = f"{subject}.{name}" if " " in subject else f"{subject} {name}"
            present.state(inner, "is", f"{block[1] or 'const'} {head}")
            state_block(present, inner, block[3] or block[5] or "")
        elif statement != "{}":
            name, rest = MEMBER.fullmatch(statement.removeprefix("readonly ")).groups()
            value = re.sub(r"^(:| =)? ?", "", rest)
            present.state(subject, name.replace(": ", ":"), value, extends)


def state_file(present: Present, name: str, text: str) -> None:
    bare = re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.DOTALL)
    state_block(present, name, " ".join(bare.split()).replace("( ", "("))


def observe(_build: Build, present: Present) -> None:
    for path in sorted((ROOT / "sdk/scripting").glob("*.d.ts")):
        state_file(present, path.name, path.read_text())
