import pytest

import icetable
from icetable.server.http import addresses
from icetable.server.http.addresses import AddressBook, checked_public_url
from tests.support import run_async

WIFI = "192.168.1.5"


@pytest.fixture
def opened(monkeypatch):
    """It listens nowhere: it only notes where it would."""

    async def listen_on(name):
        opened.listening.append(name)

    monkeypatch.setattr(addresses, "lan_addresses", lambda: [WIFI])
    opened = AddressBook(4230, "https://ice.test/table/", listen_on, lambda: "key")
    opened.listening = []
    for _ in range(2):
        run_async(opened.open_lan("key"))
    return opened


@pytest.mark.parametrize(
    ("host", "origin", "is_ours"),
    [
        ("localhost:4230", None, True),
        ("localhost:4230", "http://localhost:4230", True),
        (f"{WIFI}:4230", f"http://{WIFI}:4230", True),
        ("ice.test", "https://ice.test", True),
        ("127.0.0.1:4230", "https://ice.test", True),  # a tunnel that rewrites the host
        ("localhost:4230", "http://localhost:8000", False),
        ("localhost:4230", "null", False),
        ("ice.test", "http://ice.test", False),
        ("other.test:4230", "http://other.test:4230", False),
        ("192.168.1.6:4230", None, False),
        ("[", None, False),
        ("", None, False),
    ],
)
def test_a_request_must_name_this_server_and_come_from_its_page(opened, host, origin, is_ours):
    assert opened.is_ours(host, origin) == is_ours


def test_the_wifi_is_opened_once_and_not_told_to_visitors_from_afar(opened):
    assert opened.listening == [WIFI]
    assert opened.for_visitor("localhost:4230").lan == [f"http://{WIFI}:4230/"]
    assert opened.for_visitor("ice.test").lan == []


def test_a_public_address_is_written_as_a_browser_would():
    assert checked_public_url(" HTTPS://Ice.Test:443/table ") == "https://ice.test/table/"


@pytest.mark.parametrize(
    "typed", ["ice.test", "ftp://ice.test", "http://localhost:1", "http://[::1]", "http://a:b"]
)
def test_a_public_address_that_no_friend_could_open_is_refused(typed):
    with pytest.raises(icetable.Error, match="--public-url is"):
        checked_public_url(typed)
