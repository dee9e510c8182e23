"""The files that stand for what users wrote and stored."""

import hashlib

from build import HERE, Build
from record import Present

REMEDY = ("Users cannot be asked to edit theirs. Restore the file with git, and mend the change "
          "that it no longer suits.")


def observe(_build: Build, present: Present) -> None:
    for path in sorted(HERE.glob("frozen/*/**/*")):
        if path.is_file():
            present.state(str(path.relative_to(HERE)), "SHA-256",
                          hashlib.sha256(path.read_bytes()).hexdigest())
