"""This computer's addresses on home networks."""

import ipaddress
import re

import ifaddr

# Homes use the first most, and containers and virtual machines the last.
HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|virbr|veth|vmnet|vboxnet|bridge|podman|cni|lx[cd]|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vpn|wireguard",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """With the likeliest to be the Wi-Fi's first."""
    ranked = [
        (bool(VIRTUAL_ADAPTER.search(adapter.nice_name)), rank, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        for rank, network in enumerate(HOME_NETWORKS)
        if isinstance(ip.ip, str) and ipaddress.ip_address(ip.ip) in network
    ]
    return [address for _, _, address in sorted(ranked)]
