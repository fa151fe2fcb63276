from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from paramatch.system import address
from tests.server.running import open_socket


def test_only_the_token_with_no_origin_gets_in(service):
    token = address.find(service.home).token
    bearer = ("Authorization", f"Bearer {token}")
    for headers, status in [
        ([], 401),
        ([("Authorization", "Bearer ")], 401),
        ([("Authorization", f"Bearer {token[:-1]}")], 401),
        ([("Authorization", f"Basic {token}")], 401),
        ([bearer, ("Authorization", "Bearer other")], 401),
        ([bearer, ("Origin", "https://example.com")], 403),
        ([bearer, ("Origin", "http://localhost")], 403),
        ([bearer, ("Origin", "null")], 403),
        ([bearer, ("Origin", "")], 403),
    ]:
        with (
            pytest.raises(InvalidStatus) as refusal,
            open_socket(service.home, additional_headers=headers),
        ):
            pass
        assert refusal.value.response.status_code == status, headers


def test_host_must_be_loopback(service):
    found = address.find(service.home)
    assert urlsplit(found.url).hostname == "127.0.0.1"
    for host, status in [
        ("localhost:1", 426),  # admitted, and then told that this is no WebSocket request
        ("example.com", 403),
        ("localhost.example.com", 403),
        ("127.0.0.1.example.com:80", 403),
    ]:
        connection = HTTPConnection(urlsplit(found.url).netloc)
        connection.request(
            "GET", "/", None, {"Host": host, "Authorization": f"Bearer {found.token}"}
        )
        assert connection.getresponse().status == status, host
        connection.close()
