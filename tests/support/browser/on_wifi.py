"""`icetable`, on a make-believe Wi-Fi that is a second loopback address."""

from icetable.cli.main import main
from icetable.server import reach, serve

listen = serve.listen
serve.listen = lambda host, ports: listen({"wifi.test": "127.0.0.2"}.get(host, host), ports)
reach.lan_addresses = lambda: ["wifi.test"]
main()
