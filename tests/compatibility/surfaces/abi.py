"""The C ABI: constants, layouts and function types."""

import re
from collections.abc import Iterator

import clang_ast
from build import ROOT, Build, Failed
from clang_ast import Node, children, type_of
from record import Present

REMEDY = ("Modules that are already compiled have this layout. Add constants, and members at the "
          "end of a struct that may grow, and raise STRAKE_ABI_VERSION; change nothing else.")

# The kernel alone makes these, and modules only point to them.
HANDLES = {"strake_job", "strake_task", "strake_host", "strake_setup"}


def members(struct: Node, prefix: str = "") -> Iterator[tuple[str, str]]:
    """With those of a union that is declared in place."""
    nested: Node = {}
    for child in children(struct, "RecordDecl", "FieldDecl"):
        if child["kind"] == "RecordDecl":
            nested = child
        elif "unnamed" in type_of(child):
            yield from members(nested, f"{prefix}{child['name']}.")
        else:
            yield prefix + child["name"], type_of(child)


def evaluate(source: str, expressions: list[str]) -> dict[str, int]:
    probes = "".join(f"enum : unsigned long long {{ probe_{index} = {expression} }};\n"
                     for index, expression in enumerate(expressions))
    values = [value for node in clang_ast.declarations(source + probes, "-xc", "-std=c23")
              if node["kind"] == "EnumDecl"
              for name, value in clang_ast.enumerators(node) if name.startswith("probe_")]
    return dict(zip(expressions, values, strict=True))


def numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]


def size_of_member(struct: str, member: str) -> str:
    return f"sizeof((({struct}*)0)->{member})"


def state_struct(present: Present, name: str, fields: dict[str, str], at: dict[str, int]) -> None:
    subject = f"struct {name}"
    size = at[f"sizeof({name})"]
    offsets = {member: at[f"offsetof({name}, {member})"] for member in fields}
    # `strake_text` has a size too, but that of its text.
    if name in HANDLES or (fields.get("size") == "size_t" and name != "strake_text"):
        last = list(fields)[-1]
        if name not in HANDLES and offsets[last] + at[size_of_member(name, last)] != size:
            raise Failed(f"{subject} ends in padding, so its size would not show its next member")

        def grew_at_end(_new: str, old: str) -> bool:
            old_size, old_count = numbers(old)
            return all(offset >= old_size for offset in list(offsets.values())[old_count:])
        present.state(subject, "grows from", f"{size} bytes in {len(fields)} members", grew_at_end)
    else:
        present.state(subject, "is", f"{size} bytes in {len(fields)} members")
    for member, spelling in fields.items():
        present.state(subject, member, f"at {offsets[member]}, {spelling}")


def state_header(present: Present, source: str) -> None:
    structs = {}
    for node in clang_ast.declarations(source, "-xc", "-std=c11"):
        name = node.get("name", "")
        if node["kind"] == "EnumDecl":
            for constant, value in clang_ast.enumerators(node):
                present.state("constants", constant, value)
        elif name.startswith("strake_") and node.get("completeDefinition"):
            structs[name] = dict(members(node))
        elif name.startswith("strake_") and "type" in node and type_of(node) != f"struct {name}":
            present.state("types and functions", name, type_of(node))
    at = evaluate(source, [f"sizeof({name})" for name in structs] + [
        expression for name in structs for member in structs[name]
        for expression in (f"offsetof({name}, {member})", size_of_member(name, member))])
    for name, fields in structs.items():
        state_struct(present, name, fields, at)
    macros = clang_ast.macros(source, "-xc")
    version = numbers(macros.pop("STRAKE_ABI_VERSION"))[0]
    for name, text in macros.items():
        if name.startswith("STRAKE_") and text.strip():
            present.state("constants", name, text.strip())
    present.state("STRAKE_ABI_VERSION", "is", f"{version}, with {len(list(present))} other lines",
                  lambda _, old: version > numbers(old)[0])


def observe(_build: Build, present: Present) -> None:
    state_header(present, (ROOT / "sdk/include/strake/abi.h").read_text())
