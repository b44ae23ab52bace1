"""A real server's routes and sockets, without a browser."""

import json

import httpx
from websockets.sync.client import connect

PATIENCE_SECONDS = 120  # the first table of a game waits for its rules to compile


def socket_to(server, table, prefix="", token=None, **more):
    if token:
        more["additional_headers"] = {"Cookie": f"{server.cookie_name}={token}"}
    return connect(
        f"ws://127.0.0.1:{server.port}{prefix}/api/tables/{table}/socket", proxy=None, **more
    )


def receive(socket):
    while True:
        message = json.loads(socket.recv(timeout=PATIENCE_SECONDS))
        if message["type"] not in ("welcome", "preparing", "chat"):
            return message


def answer(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return receive(socket)


class Person:
    """A cookie, and the requests that are made with it."""

    def __init__(self, server, token=None):
        self.server, self.token = server, token
        if token is None:
            self.ask("me")

    def send(self, path, body=None, method="POST", **headers):
        cookie = {"Cookie": f"{self.server.cookie_name}={self.token}"} if self.token else {}
        response = httpx.request(
            method,
            f"{self.server.address}api/{path}",
            json=body,
            headers=cookie | {name.replace("_", "-"): value for name, value in headers.items()},
            trust_env=False,
            verify=False,  # loading the certificates takes longer than the request
            timeout=PATIENCE_SECONDS,
        )
        if given := response.headers.get("set-cookie"):
            self.token = given.partition(";")[0].partition("=")[2]
        return response

    def ask(self, path, **body):
        return self.send(path, body).raise_for_status().json()

    def get(self, path):
        return self.send(path, method="GET")

    def socket(self, table):
        return socket_to(self.server, table, token=self.token)

    def at(self, table, *requests):
        """The table as it is after these requests."""
        with self.socket(table) as socket:
            update = answer(socket, {"type": "hello"})
            for request in requests:
                update = answer(socket, request)
            return update
