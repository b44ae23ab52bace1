"""A table's socket on a real server, without a browser."""

import json

from websockets.sync.client import connect

PATIENCE_SECONDS = 120  # the first table of a game waits for its rules to compile


def socket_to(server, table, prefix="", **more):
    return connect(
        f"ws://127.0.0.1:{server.port}{prefix}/api/tables/{table}/socket", proxy=None, **more
    )


def receive(socket):
    while True:
        message = json.loads(socket.recv(timeout=PATIENCE_SECONDS))
        if message["type"] not in ("welcome", "preparing"):
            return message


def answer(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return receive(socket)
