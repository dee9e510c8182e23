"""A bad link to a server on loopback: it passes bytes on in scraps, late, and with stalls."""

import contextlib
import random
import socket
import socketserver
import threading
import time
from collections.abc import Iterator

UP_SCRAP_BYTES = 16
DOWN_SCRAP_BYTES = 4096
SCRAP_DELAY_SECONDS = 0.02
SCRAPS_BETWEEN_STALLS = 500


def dribble(source: socket.socket, sink: socket.socket, scrap_bytes: int, stall: float) -> None:
    with contextlib.suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while scrap := source.recv(random.randint(1, scrap_bytes)):
            stalls = random.randrange(SCRAPS_BETWEEN_STALLS) == 0
            time.sleep(random.uniform(0, stall if stalls else SCRAP_DELAY_SECONDS))
            sink.sendall(scrap)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


@contextlib.contextmanager
def slow_link(port: int, longest_stall: float) -> Iterator[int]:
    """Gives the port that leads to `port`."""

    class Link(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                up = threading.Thread(target=dribble, daemon=True,
                                      args=[self.request, server, UP_SCRAP_BYTES, longest_stall])
                up.start()
                dribble(server, self.request, DOWN_SCRAP_BYTES, longest_stall)
                up.join()

    class Relay(socketserver.ThreadingTCPServer):
        daemon_threads = True
        request_queue_size = socket.SOMAXCONN

    with Relay(("127.0.0.1", 0), Link) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay.server_address[1]
        finally:
            relay.shutdown()
