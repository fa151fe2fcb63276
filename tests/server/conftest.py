import pytest

from paramatch.client import Client
from paramatch.units import Unit
from tests.server.running import listening, open_socket


@pytest.fixture
def service(private_home):
    """A daemon with one small memory, named m."""
    with listening(private_home) as service:
        service.library.open("m", "en", "fr", paraphrases=()).add(
            [
                Unit("Open the file.", "Ouvrez le fichier."),
                Unit("Close the red door now.", "Fermez la porte rouge."),
            ]
        )
        yield service


@pytest.fixture
def client(service):
    with Client(service.home) as client:
        yield client


@pytest.fixture
def socket(service):
    with open_socket(service.home) as socket:
        yield socket
