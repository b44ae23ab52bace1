"""`icetable`, with small shares and short timeouts, on a registry that maps .js as Windows may."""

import mimetypes

from icetable.cli.main import main
from icetable.server import limits, serve
from icetable.server.http import websocket

mimetypes.add_type("text/plain", ".js")
limits.REQUEST_SECONDS = limits.UPLOAD_SECONDS = 1
limits.SILENT_SECONDS = 2
limits.HTTP_CONNECTIONS = limits.SOCKETS = limits.Shares(total=100, each_visitor=5)
websocket.CHECK_EVERY_SECONDS = serve.UPKEEP_SECONDS = 0.2
main()
