"""The keys of a config, for the kernel and for each module, and the frozen games that use them."""

import re

from build import HERE, ROOT, Build, Failed, run, scratch
from record import Present

REMEDY = "Users' configs and content have this key or value. Go on reading it, beside any new one."

UNKNOWN = "zzzzzzzzzzzz"


def complaint(build: Build, config: str) -> str:
    with scratch() as folder:
        (folder / "files").mkdir()
        (folder / "server.yaml").write_text(config)
        return run(build.program("strake"), "check", folder / "server.yaml", check=False).stderr


def state_kernel(build: Build, present: Present) -> None:
    """The kernel lists no keys, so each one that the manual lists is tried."""
    if f"unknown key '{UNKNOWN}'" not in complaint(build, f"{UNKNOWN}: 1"):
        raise Failed("an unknown key can no longer be told from a known one")
    section = (ROOT / "docs/running.md").read_text().partition("\n## Config\n")[2].split("\n## ")[0]
    for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE):
        for key in re.findall(r"`(\w+)`", cell):
            if "unknown key" not in complaint(build, f"{key}: 1"):
                present.state("kernel", "reads", key)


def state_module(build: Build, present: Present, name: str) -> None:
    """A module that meets an unknown setting lists those that it has."""
    required = ", folder: files" if name == "updater" else ""
    said = complaint(build, f"modules: {{{name}: {{{UNKNOWN}: 1{required}}}}}")
    if not (listed := re.search(r"; it has (.*)", said)):
        raise Failed(f"module {name} does not list its settings: {said}")
    for key in listed[1].split(", "):
        if key != "none":
            present.state(f"module {name}", "reads", key)


def observe(build: Build, present: Present) -> None:
    state_kernel(build, present)
    for path in sorted(ROOT.glob("modules/*/CMakeLists.txt")):
        state_module(build, present, path.parent.name)
    for config in sorted(HERE.glob("frozen/*/game/*.yaml")):
        if "\nmodules:" in config.read_text():
            run(build.program("strake"), "check", "--strict", config)
            present.state("strake check --strict", "accepts", config.relative_to(HERE))
