"""A client of the wire protocol that shares no code with Strake's own."""

import base64
import socket
import time
from collections.abc import Callable
from typing import Any

import msgpack
from dissononce.cipher.aesgcm import AESGCMCipher
from dissononce.dh.x25519.public import PublicKey
from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory
from dissononce.processing.impl.cipherstate import CipherState

from build import PATIENCE_SECONDS, Failed, Server, as_json, unpack

CALL, REPLY, GATE = 0, 3, 30
UPGRADE = ("GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
           f"Sec-WebSocket-Key: {base64.b64encode(bytes(16)).decode()}\r\n"
           "Sec-WebSocket-Version: 13\r\n\r\n")

Message = tuple[Any, ...]


class Peer:
    def __init__(self, server: Server, transport: str = "tcp", **hello: Any) -> None:
        host, port = server.admin("networking.listeners")[transport].rsplit(":", 1)
        self._socket = socket.create_connection((host, int(port)), PATIENCE_SECONDS)
        self._input = self._socket.makefile("rb")
        self._websocket = transport != "tcp"
        self._ciphers: tuple[CipherState, ...] = ()
        self._unpacker = msgpack.Unpacker(strict_map_key=False, use_list=False)
        self._unread: list[Message] = []
        self._requests = 0
        if self._websocket:
            self._socket.sendall(UPGRADE.encode())
            while self._input.readline().strip():
                pass
        payload = msgpack.packb({"version": 1, **hello})
        if transport == "plain_websocket":
            self._write_frame(payload)
        else:
            self._shake_hands((server.data / "endpoint").read_text().split()[1], payload)

    def __enter__(self) -> "Peer":
        return self

    def __exit__(self, *_: object) -> None:
        self._input.close()
        self._socket.close()

    def _shake_hands(self, key: str, payload: bytes) -> None:
        protocol = NoiseProtocolFactory().get_noise_protocol("Noise_NK_25519_ChaChaPoly_SHA256")
        handshake = protocol.create_handshakestate()
        handshake.initialize(protocol.pattern, True, b"strake", rs=PublicKey(bytes.fromhex(key)))
        first, answer = bytearray(), bytearray()
        handshake.write_message(payload, first)
        self._write_frame(bytes(first))
        self._ciphers = handshake.read_message(self._read_frame(), answer)
        if answer and unpack(answer).get("cipher") == "AESGCM":
            keys = [each._key for each in self._ciphers]  # The library has no way to ask.
            self._ciphers = (CipherState(AESGCMCipher()), CipherState(AESGCMCipher()))
            for cipher, agreed in zip(self._ciphers, keys):
                cipher.initialize_key(agreed)

    def _read(self, size: int) -> bytes:
        if len(data := self._input.read(size)) < size:
            raise Failed(f"the server hung up, after {as_json(self._unread[-1:])}")
        return data

    def _read_frame(self) -> bytes:
        size = int.from_bytes(self._read(2))
        if self._websocket:
            size &= 127
            size = int.from_bytes(self._read(2)) if size == 126 else size
        return self._read(size)

    def _write_frame(self, body: bytes) -> None:
        head = len(body).to_bytes(2)
        if self._websocket:
            # A binary message, masked with zeros.
            size = bytes([128 | len(body)]) if len(body) < 126 else b"\xfe" + head
            head = b"\x82" + size + bytes(4)
        self._socket.sendall(head + body)

    def send(self, *message: Any) -> bytes:
        packed = msgpack.packb(message)
        frame = self._ciphers[0].encrypt_with_ad(b"", packed) if self._ciphers else packed
        self._write_frame(frame)
        return packed

    def take(self, tag: int, wanted: Callable[[Message], bool] = lambda _: True) -> Message:
        """The first such message that has not been taken."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            for message in self._unread:
                if message[0] == tag and wanted(message):
                    self._unread.remove(message)
                    return message
            frame = self._read_frame()
            self._unpacker.feed(
                self._ciphers[1].decrypt_with_ad(b"", frame) if self._ciphers else frame)
            self._unread += self._unpacker
        raise Failed(f"the server did not send the message {tag} that it used to")

    def ask(self, operation: str, *args: Any) -> tuple[bytes, Message]:
        """What was sent, and the reply."""
        self._requests += 1
        sent = self.send(CALL, self._requests, operation, args)
        return sent, self.take(REPLY, lambda reply: reply[1] == self._requests)

    def call(self, operation: str, *args: Any) -> Any:
        code, result = self.ask(operation, *args)[1][2:4]
        if code is not None:
            raise Failed(f"{operation} {as_json(args)}: {code}: {result}")
        return result

    def enter(self, operation: str, *args: Any) -> dict[str, Any]:
        """Logs in, and waits until it may play."""
        login = self.call(operation, *args)
        self.take(GATE, lambda gate: gate[1] == "view_sent")
        self.call("players.ready")
        return login

    def take_earlier(self) -> list[Message]:
        """All that has been read and not taken."""
        earlier, self._unread = self._unread, []
        return earlier
