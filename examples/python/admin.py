"""An admin client that uses none of Strake's code: all it knows is in docs/admin_protocol.md.

    apt-get install python3-msgpack python3-zmq
    /usr/bin/python3 examples/python/admin.py --data data/demo status
    /usr/bin/python3 examples/python/admin.py --data data/demo maps.create '{"source": "cave"}'
    /usr/bin/python3 examples/python/admin.py --server HOST:7401 --key admin.pub \\
        --identity alice.key modules.list

It prints the result or the error as JSON, and exits as strakectl does.
"""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgpack
import zmq
from zmq.utils import z85
from zmq.utils.monitor import recv_monitor_message

# How long after a request's expiry the server gets to say what became of it.
VERDICT_MS = 2000
HANDSHAKE_ENDS = (
    zmq.EVENT_HANDSHAKE_SUCCEEDED
    | zmq.EVENT_HANDSHAKE_FAILED_AUTH
    | zmq.EVENT_DISCONNECTED
    | zmq.EVENT_CONNECT_RETRIED
)


class Refused(Exception):
    exit_code = 1

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Unanswered(Refused):
    exit_code = 3


class Admin:
    """One connection. After Unanswered, make another."""

    def __init__(self, socket: zmq.Socket, timeout_ms: int) -> None:
        self.socket = socket
        self.timeout_ms = timeout_ms

    def connect(self, address: str) -> None:
        with self.socket.get_monitor_socket(HANDSHAKE_ENDS) as monitor:
            self.socket.connect(address)
            event = recv_monitor_message(monitor)["event"] if monitor.poll(self.timeout_ms) else 0
            self.socket.disable_monitor()
        if event == zmq.EVENT_HANDSHAKE_FAILED_AUTH:
            raise Refused("wrong_key", "the server does not allow this key")
        if event != zmq.EVENT_HANDSHAKE_SUCCEEDED:
            raise Unanswered("unreachable", "no server answers there, or it has another key")

    def call(self, op: str, args: Any = None) -> Any:
        """The request expires by the server's clock, so it cannot begin after we have given up."""
        now = self.exchange({"op": "hello"}, "unreachable")["now"]
        request = {"op": op, "args": args or {}, "expires": now + self.timeout_ms}
        return self.exchange(request, "outcome_unknown")

    def exchange(self, request: dict[str, Any], code_of_silence: str) -> Any:
        self.socket.send(msgpack.packb(request))
        if not self.socket.poll(self.timeout_ms + VERDICT_MS):
            raise Unanswered(code_of_silence, f"no reply to {request['op']}")
        reply = msgpack.unpackb(self.socket.recv(), strict_map_key=False, unicode_errors="replace")
        if not reply["ok"]:
            raise Refused(reply["error"]["code"], reply["error"]["message"])
        return reply["result"]


@contextmanager
def new_admin(timeout_ms: int) -> Iterator[Admin]:
    with zmq.Context() as context, context.socket(zmq.REQ) as socket:
        socket.linger = 0
        yield Admin(socket, timeout_ms)


@contextmanager
def local(data: Path, timeout_ms: int) -> Iterator[Admin]:
    """Going through a descriptor of the folder works however long its path is."""
    if not (data / "admin.sock").exists():
        raise Unanswered("unreachable", f"no server is running in {data}")
    folder = os.open(data, os.O_PATH)
    try:
        with new_admin(timeout_ms) as admin:
            admin.connect(f"ipc:///proc/self/fd/{folder}/admin.sock")
            yield admin
    finally:
        os.close(folder)


@contextmanager
def remote(address: str, server_key: Path, key: Path, timeout_ms: int) -> Iterator[Admin]:
    secret = z85.encode(bytes.fromhex(key.read_text()))
    with new_admin(timeout_ms) as admin:
        admin.socket.curve_serverkey = z85.encode(bytes.fromhex(server_key.read_text()))
        admin.socket.curve_secretkey = secret
        admin.socket.curve_publickey = zmq.curve_public(secret)
        admin.connect(f"tcp://{address}")
        yield admin


def main() -> int:
    parser = argparse.ArgumentParser(description="Call one operation of a Strake server.")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--data", type=Path, help="a local server's data folder")
    where.add_argument("--server", help="a remote server's HOST:PORT")
    parser.add_argument("--key", type=Path, help="a copy of its admin.pub")
    parser.add_argument("--identity", type=Path, help="your secret key, from strakectl keygen")
    parser.add_argument("--timeout", type=float, default=30, help="in seconds")
    parser.add_argument("op")
    parser.add_argument("args", nargs="?", type=json.loads, help="a JSON object or array")
    options = parser.parse_args()
    if options.server and not (options.key and options.identity):
        parser.error("--server needs --key and --identity")

    timeout_ms = round(options.timeout * 1000)
    if options.server:
        connection = remote(options.server, options.key, options.identity, timeout_ms)
    else:
        connection = local(options.data, timeout_ms)
    try:
        with connection as admin:
            print(json.dumps(admin.call(options.op, options.args), default=bytes.hex))
    except Refused as error:
        print(json.dumps({"code": error.code, "message": str(error)}))
        return error.exit_code
    return 0


if __name__ == "__main__":
    sys.exit(main())
