"""The first release's scripts and art, run by the server, the test runner and the client."""

import re

from build import FIRST_RELEASE, Build, Failed, run, scratch
from record import Present

REMEDY = "Users' scripts and art are like these. Make them run again as they are."

GAME = FIRST_RELEASE / "game"


def observe(build: Build, present: Present) -> None:
    tests = run(build.program("strake-test"), GAME / "server.yaml", GAME / "tests")
    for name in re.findall(r"^ok +(.*)", tests.stdout, re.MULTILINE):
        present.state("strake-test", "passes", name)

    with scratch() as folder, build.serve(GAME / "server.yaml", folder / "data") as server:
        client = run(build.program("strake-client"), "--data", server.data, "--silent",
                     "--home", folder / "home", "--size", "400x300",
                     "--screenshot", folder / "frame.png")
    for line in client.stderr.splitlines():
        if not (found := re.search(r"found (\w+): (.*)", line)):
            raise Failed(f"strake-client warns: {line}")
        present.state("a client's script", found[1], found[2])
