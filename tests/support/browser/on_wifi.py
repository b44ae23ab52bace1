"""`icetable`, on a make-believe Wi-Fi that is a second loopback address."""

from icetable.cli.main import main
from icetable.server import serve
from icetable.server.sharing import lan

listen = serve.listen
serve.listen = lambda host, port: listen({"wifi.test": "127.0.0.2"}.get(host, host), port)
lan.lan_addresses = lambda: ["wifi.test"]
main()
