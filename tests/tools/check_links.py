"""Follows the links of the manual in a folder: a checkout, or an installed share/doc/strake."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path


@cache
def prose_of(page: Path) -> str:
    """With blocks of code emptied, and every line in its place."""
    return re.sub(r"(?ms)^ *```.*?^ *```", lambda block: "\n" * block[0].count("\n"),
                  page.read_text(encoding="utf-8"))


@cache
def anchors_of(page: Path) -> set[str]:
    """As GitHub derives them from headings."""
    headings = re.findall(r"(?m)^#+ (.*)$", prose_of(page))
    counts = Counter(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings)
    return {f"{name}-{repeat}" if repeat else name
            for name, count in counts.items() for repeat in range(count)}


def links_of(page: Path) -> Iterator[tuple[int, str, str]]:
    """The line, path and anchor of each link that has no scheme."""
    for number, line in enumerate(prose_of(page).splitlines(), 1):
        for path, anchor in re.findall(r"\]\(([^:#)]*)#?([^:)]*)\)", re.sub(r"`[^`]*`", "", line)):
            yield number, path or page.name, anchor


def faults_in(root: Path) -> Iterator[str]:
    for page in sorted([*root.glob("*.md"), *root.glob("docs/**/*.md")]):
        for number, path, anchor in links_of(page):
            file = (page.parent / path).resolve()
            place = f"{page.relative_to(root)}:{number}"
            if not file.exists() or not file.is_relative_to(root):
                yield f"{place}: no file '{path}'"
            elif anchor and (file.suffix != ".md" or anchor not in anchors_of(file)):
                yield f"{place}: no heading '{anchor}' in {file.name}"
    listed = {root / path for _, path, _ in links_of(root / "README.md")}
    for page in sorted(set(root.glob("docs/*.md")) - listed):
        yield f"README.md: no link to {page.relative_to(root)}"


if __name__ == "__main__":
    sys.exit("\n".join(faults_in(Path(sys.argv[1]).resolve())) or 0)
