"""The bytes that the C++ libraries write and read, as wire_samples.cpp prints them."""

import record
from build import Build, run
from record import Present

REMEDY = ("Servers and clients that are already installed have these bytes. Go on writing and "
          "reading them, and offer anything else in the handshake.")


def observe(build: Build, present: Present) -> None:
    for fact in record.parse(run(build.folder / "tests/bin/wire_samples").stdout):
        present.state(fact.subject, fact.aspect, fact.value)
