from types import SimpleNamespace

import pytest

import icetable
from icetable.server.http.addresses import AddressBook, Forbidden, checked_public_url
from icetable.server.http.sharing import Sharing
from icetable.server.sharing import lan
from tests.support import run_async

WIFI, PUBLIC = "192.168.1.5", "https://ice.test/table/"


@pytest.fixture
def network(monkeypatch):
    """It listens nowhere: it only notes where it would."""

    async def listen_on(name):
        if name in network.unbindable:
            raise icetable.Error("cannot be opened")
        network.listening.append(name)

    book = AddressBook(PUBLIC)
    network = SimpleNamespace(found=[WIFI], unbindable=[], listening=[], book=book)
    monkeypatch.setattr(lan, "lan_addresses", lambda: network.found)
    network.sharing = Sharing(book, 4230, listen_on, lambda: "key")
    return network


@pytest.mark.parametrize(
    ("host", "origin", "is_ours"),
    [
        ("localhost:4230", "", True),
        ("localhost:4230", "http://localhost:4230", True),
        (f"{WIFI}:4230", f"http://{WIFI}:4230", True),
        ("ice.test", "https://ice.test", True),
        ("127.0.0.1:4230", "https://ice.test", True),  # a tunnel that rewrites the host
        ("localhost:4230", "http://localhost:8000", False),
        ("localhost:4230", "null", False),
        ("ice.test", "http://ice.test", False),
        ("other.test:4230", "http://other.test:4230", False),
        ("192.168.1.6:4230", "", False),
        ("[", "", False),
        ("", "", False),
    ],
)
def test_a_request_must_name_this_server_and_come_from_its_page(caplog, host, origin, is_ours):
    book = AddressBook(PUBLIC)
    book.lan = [WIFI]
    for _ in range(2):
        try:
            book.check_names(host, origin)
        except Forbidden:
            assert not is_ours
    assert caplog.text.count("--public-url") == (0 if is_ours else 1)


@pytest.mark.parametrize(
    ("public", "proxies", "peer", "forwarded", "visitor"),
    [
        (None, [], "127.0.0.1", "192.0.2.7", "127.0.0.1"),
        (PUBLIC, [], "127.0.0.1", "192.0.2.1, 192.0.2.7", "192.0.2.7"),
        (PUBLIC, [], WIFI, "192.0.2.7", WIFI),
        (PUBLIC, ["192.168.1.0/24"], WIFI, "192.0.2.7", "192.0.2.7"),
        (PUBLIC, [], "127.0.0.1", "nonsense", "127.0.0.1"),
        (PUBLIC, [], "127.0.0.1", "2001:db8::1:2", "2001:db8::/64"),
        (PUBLIC, [], "127.0.0.1", "::ffff:192.0.2.7", "192.0.2.7"),
    ],
)
def test_only_the_owners_proxy_is_believed(public, proxies, peer, forwarded, visitor):
    assert AddressBook(public, proxies).visitor(peer, forwarded) == visitor


def test_the_wifi_is_opened_once_and_not_told_to_visitors_from_afar(network):
    for _ in range(2):
        run_async(network.sharing.open_lan())
    assert network.listening == [WIFI]
    assert network.sharing.links("localhost:4230").lan == [f"http://{WIFI}:4230/"]
    assert network.sharing.links("ice.test").lan == []


def test_an_adapter_that_cannot_be_bound_does_not_keep_the_others_closed(network):
    network.found, network.unbindable = ["10.0.0.2", WIFI], ["10.0.0.2"]
    run_async(network.sharing.open_lan())
    assert network.book.lan == [WIFI]


def test_the_links_follow_the_computer_to_another_network_once_it_is_open(network):
    run_async(network.sharing.follow_network())
    assert network.listening == []
    run_async(network.sharing.open_lan())
    for found in ([], ["10.0.0.2"]):
        network.found = found
        run_async(network.sharing.follow_network())
        assert network.book.lan == found


def test_a_virtual_adapter_comes_after_the_wifi(monkeypatch):
    names = {"VirtualBox Host-Only": "192.168.56.1", "docker0": "172.17.0.1", "Wi-Fi": "10.0.0.2"}
    adapters = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in names.items()
    ]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: adapters)
    assert lan.lan_addresses() == ["10.0.0.2", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (" HTTPS://Ice.Test:443/table ", PUBLIC),
        ("https://straße.example", "https://xn--strae-oqa.example/"),
    ],
)
def test_a_public_address_is_written_as_a_browser_would(typed, written):
    assert checked_public_url(typed) == written


@pytest.mark.parametrize(
    "typed", ["ice.test", "ftp://ice.test", "http://localhost:1", "http://[::1]", "http://a:b"]
)
def test_a_public_address_that_no_friend_could_open_is_refused(typed):
    with pytest.raises(icetable.Error, match="--public-url is"):
        checked_public_url(typed)
