"""Where a webhook may be sent."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings

from games.core.errors import WolfcastError

_NAT64 = ip_network("64:ff9b::/96")
_IPV6_UNICAST = ip_network("2000::/3")
# Older releases of Python count most of this block as global.
_IETF_PROTOCOLS = ip_network("192.0.0.0/24")


class RefusedAddress(WolfcastError):
    code = "bad_address"


def parse_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        # As the resolver will: this fails for an empty or overlong label.
        has_host = bool(url.host and url.raw_host.decode().encode("idna"))
    except (httpx.InvalidURL, ValueError) as error:
        raise RefusedAddress(f"this is not a URL ({error})") from error
    if url.scheme not in ("http", "https") or not has_host:
        raise RefusedAddress("the URL must be like https://example.org/hook")
    if url.port is not None and not 0 < url.port < 65536:
        raise RefusedAddress(f"there is no port {url.port}")
    if url.userinfo:
        raise RefusedAddress("the URL may hold no name or password: the signature proves who sent")
    return url


def allowed_addresses(url: httpx.URL) -> list[str]:
    """Connect to these and not to the name, which may resolve differently a moment later.

    Raises OSError if the name is unknown.
    """
    found = socket.getaddrinfo(url.raw_host.decode(), url.port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(place[0]) for *_, place in found))
    internal = any(not _is_public(ip_address(address)) for address in addresses)
    if internal and not settings.WOLFCAST_WEBHOOKS_ALLOW_INTERNAL:
        raise RefusedAddress(
            f"{url.host} is an internal address, and WOLFCAST_WEBHOOKS_ALLOW_INTERNAL is off",
            "internal_address",
        )
    return addresses


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in _IETF_PROTOCOLS
    if address in _NAT64:
        return _is_public(IPv4Address(address.packed[-4:]))
    if carried := address.ipv4_mapped or address.sixtofour:
        return _is_public(carried)
    return address.is_global and address in _IPV6_UNICAST
