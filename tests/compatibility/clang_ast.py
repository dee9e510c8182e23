"""Declarations as Clang reads them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from build import run

CLANG = "clang-22"

Node = dict[str, Any]


def declarations(source: str, *options: str) -> Iterator[Node]:
    """The top-level ones, without function bodies. Every location has its `file`."""
    text = run(CLANG, *options, "-fsyntax-only", "-Xclang", "-skip-function-bodies",
               "-Xclang", "-ast-dump=json", "-", input=source).stdout
    last_file = ""

    def locate(node: Node) -> Node:
        # Clang names a file only where it differs from that of the location before.
        nonlocal last_file
        if "offset" in node:
            last_file = node.setdefault("file", last_file)
        return node

    decoder = json.JSONDecoder(object_hook=locate)
    for start in re.finditer(r"^\{", text, re.MULTILINE):
        node = decoder.raw_decode(text, start.start())[0]
        yield from node["inner"] if node["kind"] == "TranslationUnitDecl" else [node]


def macros(source: str, *options: str) -> dict[str, str]:
    """Each name with what follows it: its parameters, if any, and its text."""
    text = run(CLANG, *options, "-E", "-dM", "-", input=source).stdout
    return dict(re.findall(r"^#define (\w+)(.*)$", text, re.MULTILINE))


def children(node: Node, *kinds: str) -> list[Node]:
    return [child for child in node.get("inner", ()) if child.get("kind") in kinds]


def file_of(node: Node) -> str:
    place = node.get("loc", {})
    return place.get("expansionLoc", place).get("file", "")


def type_of(node: Node) -> str:
    return node["type"]["qualType"]


def literals(node: Node) -> Iterator[str]:
    """The texts, with their quotes, and the numbers that are written in it, in order."""
    if node.get("kind") in ("StringLiteral", "IntegerLiteral", "FloatingLiteral"):
        yield node["value"]
    for child in node.get("inner", ()):
        yield from literals(child)


def enumerators(node: Node) -> Iterator[tuple[str, int]]:
    value = -1
    for member in children(node, "EnumConstantDecl"):
        given = member
        while given.get("kind") != "ConstantExpr" and given.get("inner"):
            given = given["inner"][0]
        value = int(given["value"]) if given.get("kind") == "ConstantExpr" else value + 1
        yield member["name"], value
