"""A stand-in for the `cloudflared` program. It opens no tunnel, and only names one."""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

NAME = "ice.test"


def install(folder):
    """The environment in which it is found. Its process id will be in the folder's `pid`."""
    program = folder / "cloudflared"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{__file__}" "{folder}" "$@"\n')
    program.chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


class Metrics(BaseHTTPRequestHandler):
    names = iter([""])  # the real one has none at first

    def do_GET(self):
        self.send_response(200 if self.path == "/quicktunnel" else 404)
        self.end_headers()
        self.wfile.write(json.dumps({"hostname": next(self.names, NAME)}).encode())

    def log_message(self, *_):
        print("connection registered", file=sys.stderr)


if __name__ == "__main__":
    folder, *arguments = sys.argv[1:]
    if Path(folder, "offline").exists():
        sys.exit("failed to request quick Tunnel")
    Path(folder, "pid").write_text(str(os.getpid()))
    Path(folder, "arguments").write_text(" ".join(arguments))
    host, _, port = arguments[arguments.index("--metrics") + 1].partition(":")
    HTTPServer((host, int(port)), Metrics).serve_forever()
