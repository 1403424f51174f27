from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The visitor's IP address, for rate limits.

    An https:// site stands behind one proxy, which appends the address to X-Forwarded-For.
    Whatever comes before that is the visitor's own word.
    """
    peer: str = request.META.get("REMOTE_ADDR", "")
    if not settings.WOLFCAST_SITE_URL.startswith("https://"):
        return peer
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    try:
        return str(ip_address(forwarded.partition("%")[0]))
    except ValueError:
        return peer
