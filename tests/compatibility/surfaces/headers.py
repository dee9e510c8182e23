"""The C++ declarations of the installed headers, but for `internal`, `detail` and private ones."""

import functools
import re
from pathlib import Path

import clang_ast
import growth
from build import ROOT, Build
from clang_ast import Node, children, type_of
from record import Present

REMEDY = ("Sources that are already written use this. Keep it, and add an overload, a default "
          "argument, a last member or a new name.")

FOLDERS = ("sdk/include", "sdk/testing/include", "client/include", "kernel/include")
SPECIALISATIONS = ("ClassTemplateSpecializationDecl", "ClassTemplatePartialSpecializationDecl")
FUNCTIONS = ("FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXConversionDecl")
TEMPLATES = ("ClassTemplateDecl", "FunctionTemplateDecl", "VarTemplateDecl",
             "TypeAliasTemplateDecl")
TEMPLATE_PARAMETERS = ("TemplateTypeParmDecl", "NonTypeTemplateParmDecl",
                       "TemplateTemplateParmDecl")
# The record `declarations` has the names and values of these.
DECLARED = re.compile(r"const (\w*Property|(Task)?Operation|Notice|Hook|Check|EntityType)\b")
LIMIT = re.compile(r"max_|.*_limit$")


def tidy(spelling: str) -> str:
    """Without what tells only how or where Clang met the type."""
    spelling = re.sub(r"\((lambda|unnamed \w+) at [^)]*\)", r"\1", spelling)
    spelling = re.sub(r"(type|value)-parameter-\d+-\d+", "T", spelling)
    spelling = re.sub(r"\bdetail::\w+", "unnamed", spelling)
    return re.sub(r"\b(strake::|std::)| (?=[&*])", "", spelling)


def gains_optional_parameters(new: str, old: str) -> bool:
    """Of `Operation<R(A, B)>`, and what is declared like it."""
    if not re.match(r"const (Task)?Operation<", old) or not new.startswith(old[:-2]):
        return False
    added = growth.split(new[len(old) - 2 : -2], ",")
    return all(each.startswith("optional<") for each in added)


class Reader:
    def __init__(self, present: Present, folders: list[Path]) -> None:
        self.present = present
        self.headers = {str(path): str(path.relative_to(folder)) for folder in folders
                        for path in sorted(folder.rglob("*.hpp"))}
        self.paths = {name: Path(path) for path, name in self.headers.items()}
        self.promised = [name for name in self.paths if "internal" not in Path(name).parts]

    def included(self, header: str) -> list[str]:
        names = re.findall(r"^#include <(strake/.*)>", self.paths[header].read_text(), re.M)
        return [name for name in names if name in self.paths]

    @functools.cache
    def reach(self, header: str) -> set[str]:
        if header not in self.paths:
            return set()
        return {header}.union(*map(self.reach, self.included(header)))

    def state_includes(self, header: str, through: str) -> None:
        """Users include `maps.hpp` and expect `maps/paths.hpp`, by whichever road it comes."""
        reached = self.reach(header)
        for name in self.included(through):
            if name in self.promised:
                self.present.state(f"what {header} includes", "has", name,
                                   lambda _, old: old in reached)
            else:
                self.state_includes(header, name)

    def read(self, node: Node, scope: str) -> None:
        """A declaration in a namespace. It may move to a header that its old one includes."""
        if node["kind"] == "NamespaceDecl":
            if node.get("name") != "detail":
                for child in node.get("inner", ()):
                    self.read(child, f"{scope}{node.get('name', '')}::")
            return
        header = self.headers.get(clang_ast.file_of(node))
        if header not in self.promised:
            return
        # A member that is defined outside its class has been read inside it.
        if "parentDeclContextId" in node and node["kind"] not in SPECIALISATIONS:
            return
        if subject := self.declare(node, scope):
            self.present.state(subject, "in", header, lambda new, old: new in self.reach(old))

    def declare(self, node: Node, scope: str, template: str = "") -> str | None:
        """Returns its subject, if it has one of its own."""
        kind, name = node["kind"], node.get("name", "")
        if node.get("isImplicit") or node.get("explicitlyDeleted"):
            return None
        if kind in TEMPLATES:
            required = [each for each in children(node, *TEMPLATE_PARAMETERS)
                        if "defaultArg" not in each and not each.get("isImplicit")]
            words = ", ".join("..." if each.get("isParameterPack") else "T" for each in required)
            pattern = children(node, "CXXRecordDecl", "VarDecl", "TypeAliasDecl", *FUNCTIONS)
            return self.declare(pattern[0], scope, f"<{words}>") if pattern else None
        subject = scope + name
        if kind in SPECIALISATIONS:
            for argument in children(node, "TemplateArgument"):
                self.present.state(subject, "specialised for", tidy(type_of(argument)))
            return None
        if kind == "CXXRecordDecl" and node.get("completeDefinition"):
            self.declare_class(node, subject, template)
        elif kind in FUNCTIONS:
            self.declare_function(node, subject, template)
        elif kind == "EnumDecl":
            for member, value in clang_ast.enumerators(node):
                self.present.state(subject, member, value)
        elif kind in ("VarDecl", "TypeAliasDecl", "TypedefDecl"):
            self.present.state(subject, "is" if kind == "VarDecl" else "names",
                               template + tidy(type_of(node)), gains_optional_parameters)
            if kind == "VarDecl":
                self.state_value(node, subject)
        elif kind == "ConceptDecl":
            self.present.state(subject, "is", "a concept")
        else:
            return None
        return subject

    def state_value(self, node: Node, subject: str) -> None:
        """Compiled modules and clients have it built in: a channel's name, say, or a flag."""
        if not DECLARED.match(tidy(type_of(node))) and not LIMIT.match(node["name"]):
            if first := next(clang_ast.literals(node), None):
                self.present.state(subject, "starts with", first)

    def declare_function(self, node: Node, subject: str, template: str) -> None:
        """One line for each number of arguments with which it can be called."""
        parameters = children(node, "ParmVarDecl")
        types = [tidy(type_of(each)) for each in parameters]
        spelling = tidy(type_of(node))
        result, _, rest = spelling.partition(f"({', '.join(types)})")
        qualifiers = "".join(re.findall(r"^ const|&+$", rest))
        result = rest.partition("-> ")[2] or result.strip()
        static = "static " if node.get("storageClass") == "static" else ""
        for count in range(sum("init" not in each for each in parameters), len(types) + 1):
            self.present.state(subject, "call", f"{static}{template}({', '.join(types[:count])})"
                                                f"{qualifiers} -> {result}")

    def declare_class(self, node: Node, subject: str, template: str) -> None:
        aggregate = node["definitionData"].get("isAggregate")
        self.present.state(subject, "is", ("an aggregate" if aggregate else "a class") + template)
        for base in node.get("bases", ()):
            if base["access"] == "public" and "detail::" not in type_of(base):
                self.present.state(subject, "derives from", tidy(type_of(base)))
        public = node["tagUsed"] != "class"
        position = 0
        for child in node.get("inner", ()):
            if child["kind"] == "AccessSpecDecl":
                public = child["access"] != "private"
            elif child["kind"] == "FriendDecl":
                for friend in children(child, "FunctionDecl"):
                    if "previousDecl" not in friend:
                        self.declare(friend, f"{subject}::")
            elif public and child["kind"] == "FieldDecl":
                position += 1
                place = f", number {position}" if aggregate else ""
                self.present.state(subject, f".{child.get('name')}", tidy(type_of(child)) + place)
            elif public and child["kind"] == "VarDecl" and child["name"] == "fields":
                keys = " ".join(each.strip('"') for each in clang_ast.literals(child))
                self.present.state(subject, "has the keys", keys, growth.includes)
            elif public:
                self.declare(child, f"{subject}::")


def state_headers(present: Present, folders: list[Path]) -> None:
    reader = Reader(present, folders)
    source = "".join(f"#include <{name}>\n" for name in reader.promised)
    options = ["-xc++", "-std=c++20", '-DSTRAKE_PROGRAM=""', *(f"-I{each}" for each in folders)]
    for node in clang_ast.declarations(source, *options, "-Xclang", "-ast-dump-filter=strake"):
        reader.read(node, "" if node["kind"] == "NamespaceDecl" else "strake::")
    for name in reader.promised:
        present.state("headers", "has", name)
        reader.state_includes(name, name)
        text = reader.paths[name].read_text()
        for macro, parameters in re.findall(r"^#define (\w+)(\([^)]*\))?", text, re.M):
            present.state("macros", macro, f"{len(growth.split(parameters[1:-1], ','))} arguments")


def observe(_build: Build, present: Present) -> None:
    state_headers(present, [ROOT / folder for folder in FOLDERS])
