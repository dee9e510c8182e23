"""The build under test: its files, its programs and its server."""

import contextlib
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgpack
import zmq

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
FIRST_RELEASE = HERE / "frozen" / "0.1"
# Only a failure takes this long.
PATIENCE_SECONDS = 120


class Failed(Exception):
    """Something that once worked does not, so there are no facts to compare."""


def run(*command: str | Path, check: bool = True, **options: Any) -> subprocess.CompletedProcess:
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS,
                          check=False, **options)
    if check and done.returncode != 0:
        raise Failed(f"{' '.join(map(str, command))} failed:\n{done.stderr or done.stdout}")
    return done


def wait_until(condition: Callable[[], Any], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise Failed(f"gave up waiting for {what}")
        time.sleep(0.01)


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="strake-") as folder:
        yield Path(folder)


def plain(value: Any) -> Any:
    """For JSON: bytes in hex, and keys as text."""
    if isinstance(value, bytes):
        return f"<{value.hex()}>"
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, (list, tuple)) else value


def as_json(value: Any) -> str:
    return json.dumps(plain(value), sort_keys=True, ensure_ascii=False)


def unpack(packed: bytes) -> Any:
    return msgpack.unpackb(packed, strict_map_key=False, use_list=False)


class Server:
    def __init__(self, data: Path, socket: zmq.Socket) -> None:
        self.data = data
        self._socket = socket

    def exchange(self, request: bytes) -> Any:
        self._socket.send(request)
        if not self._socket.poll(PATIENCE_SECONDS * 1000):
            raise Failed(f"no reply to {request!r}")
        return unpack(self._socket.recv())

    def admin(self, operation: str, *args: Any, **named: Any) -> Any:
        reply = self.exchange(msgpack.packb({"op": operation, "args": named or args}))
        if not reply["ok"]:
            raise Failed(f"{operation} {as_json(named or args)}: {reply['error']['message']}")
        return reply["result"]


@dataclass(frozen=True)
class Build:
    folder: Path

    def program(self, name: str) -> Path:
        return self.folder / "bin" / name

    @contextlib.contextmanager
    def serve(self, config: Path, data: Path, *settings: str) -> Iterator[Server]:
        """A server that must start, log no error and stop cleanly."""
        command = [self.program("strake"), "run", config, "--data", data, "--any-ports"]
        command += [word for setting in settings for word in ("--set", setting)]
        with (scratch() as folder, (folder / "log").open("w") as sink,
              subprocess.Popen(command, stdout=sink, stderr=sink) as process,
              zmq.Context() as context, context.socket(zmq.REQ) as socket):
            log = (folder / "log").read_text
            socket.linger = 0
            try:
                wait_until(lambda: process.poll() is not None or "is ready" in log(), "the server")
                if process.poll() is not None:
                    raise Failed(f"the server did not start:\n{log()}")
                # A socket's path is short, and the data folder's need not be.
                descriptor = os.open(data, os.O_PATH)
                socket.connect(f"ipc:///proc/self/fd/{descriptor}/admin.sock")
                yield Server(data, socket)
                os.close(descriptor)
                process.terminate()
                if process.wait(PATIENCE_SECONDS) != 0 or "Z error " in log():
                    raise Failed(f"the server did not run cleanly:\n{log()}")
            finally:
                process.kill()
