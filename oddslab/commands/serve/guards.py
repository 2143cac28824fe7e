"""Who is let in, and how much they may ask.

Any page in the user's browser can send requests to this computer. So a request must name the
loopback address as its host, and must not say that it comes from another site.
"""

import time
from collections.abc import Mapping
from http import HTTPStatus
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 4_000_000
"""Room for the largest game file, once it is written as JSON. bench.js has the same number."""
MAX_TABS = 32
MAX_WORKING = 64
REQUESTS_AT_ONCE, REQUESTS_A_SECOND = 300, 150
TOO_MANY = "The workbench has been asked too much at once. Wait a moment, and try again."

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Refusal(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def check_request(headers: Mapping[str, str]) -> None:
    host = headers.get("Host", "").lower()
    # The port is not checked, so that it may be forwarded from another.
    if host.partition(":")[0] not in (LOOPBACK, "localhost"):
        raise Refusal(HTTPStatus.FORBIDDEN, f"The workbench answers only at {LOOPBACK}.")
    senders = [headers[name] for name in ("Origin", "Referer") if name in headers]
    is_own = headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if not (is_own and all(_is_at(sender, host) for sender in senders)):
        raise Refusal(
            HTTPStatus.FORBIDDEN,
            "The workbench takes no requests from other sites. Type its address into the browser.",
        )
    length = headers.get("Content-Length", "0")
    if not (length.isdecimal() and float(length) <= MAX_REQUEST_BYTES):
        raise Refusal(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            f"That is over the limit of {MAX_REQUEST_BYTES:,} bytes. Send something smaller.",
        )


def _is_at(sender: str, host: str) -> bool:
    try:
        return urlsplit(sender.lower())[:2] == ("http", host)
    except ValueError:
        return False


class Allowance:
    """So many requests at once, which come back at a steady rate."""

    def __init__(self) -> None:
        self._left, self._counted_at = float(REQUESTS_AT_ONCE), time.monotonic()

    def take(self) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * REQUESTS_A_SECOND
        self._left, self._counted_at = min(self._left + earned, REQUESTS_AT_ONCE), now
        if self._left < 1:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, TOO_MANY)
        self._left -= 1
