"""Who may connect. Any web page can reach a loopback port, and so can every local user."""

import hmac
import re
from http import HTTPStatus

from websockets.datastructures import Headers

Refusal = tuple[HTTPStatus, str]

_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)


def refuse_web_pages(headers: Headers) -> Refusal | None:
    """A page gives itself away by its Origin, or by its own name rebound to loopback."""
    if "Origin" in headers:
        return HTTPStatus.FORBIDDEN, "Web pages may not use paramatch."
    if not _LOOPBACK_HOST.fullmatch(",".join(headers.get_all("Host"))):
        return HTTPStatus.FORBIDDEN, "Host must be 127.0.0.1 or localhost."
    return None


def refuse_strangers(headers: Headers, token: str) -> Refusal | None:
    scheme, _, given = ",".join(headers.get_all("Authorization")).partition(" ")
    if scheme.lower() == "bearer" and is_secret(given.strip(), token):
        return None
    return HTTPStatus.UNAUTHORIZED, "Send the token in daemon.json as Authorization: Bearer TOKEN."


def is_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
