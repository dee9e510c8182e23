"""The report save-to-running: from saving a gameplay file to its swap, outside the tree."""

import os
import shutil
import statistics
import time
from pathlib import Path

from harness import (BUILD, ROOT, Result, Server, output_of, ready_line, reported, rounds, running,
                     scratch_folder)

# A copy of the bundled `critters` takes that module's place. Its largest file is the one edited.
SOURCES = ROOT / "modules/critters"
PROJECT = """cmake_minimum_required(VERSION 3.25)
project(Editing CXX)
find_package(Strake REQUIRED)
file(GLOB sources critters/*.cpp)
strake_add_module(critters ${sources})
target_link_libraries(module_critters PRIVATE strake::geometry)
strake_add_run(server.yaml)
"""
PATIENCE_SECONDS = 120


def build_of_critters(server: Server) -> str:
    return str(next(row["build_id"] for row in server.admin("modules.list")
                    if row["name"] == "critters"))


def seconds_to_swap(server: Server, source: Path) -> float:
    before = build_of_critters(server)
    began = time.monotonic()
    with source.open("a") as text:
        text.write(f"extern const int edit_{time.time_ns()} = 1;\n")
    while build_of_critters(server) == before:
        if time.monotonic() - began > PATIENCE_SECONDS:
            raise TimeoutError("the module was not swapped")
        time.sleep(0.05)
    return time.monotonic() - began


def median_seconds(build_type: str) -> float:
    with scratch_folder() as folder:
        project = folder / "editing"
        output_of(BUILD / "bin/strakectl", "new", "module", project)
        (project / "CMakeLists.txt").write_text(PROJECT)
        config = project / "server.yaml"
        config.write_text(config.read_text().replace('  "editing":\n', ""))
        shutil.copytree(SOURCES, project / "critters")
        output_of("cmake", "-S", project, "-B", project / "build", "-G", "Ninja",
                  f"-DCMAKE_PREFIX_PATH={BUILD}", f"-DCMAKE_BUILD_TYPE={build_type}")
        edited = max((project / "critters").glob("*.cpp"), key=os.path.getsize)
        with running(project / "build/run", "--any-ports",
                     environment={"CCACHE_DISABLE": "1"}) as process:
            ready_line(process)
            server = Server(process, project / "data")
            return statistics.median(seconds_to_swap(server, edited) for _ in rounds(3))


class SaveToRunning:
    def measure(self) -> Result:
        return reported(median_seconds(""), unit="s", aim=5,
                        also={"with -O2 -g, s": round(median_seconds("RelWithDebInfo"), 2)})


ROWS = {"save-to-running": SaveToRunning()}
