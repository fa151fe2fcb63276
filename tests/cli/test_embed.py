import pytest

from paramatch.cli.main import main
from paramatch.errors import MissingResourceError
from paramatch.memory import Library
from paramatch.similarity.embeddings import related_units
from paramatch.similarity.encoder import DEFAULT_MODEL, encoder_for
from paramatch.units import Unit


def test_it_embeds_a_memory_that_another_owner_has_open(private_home, capsys):
    try:
        encoder_for(DEFAULT_MODEL)
    except MissingResourceError as error:
        pytest.skip(str(error))
    with Library(private_home) as library:
        memory = library.open("client", "en", "fr", paraphrases=())
        ids = memory.add([Unit("The car is fast.", "a"), Unit("Sign the contract.", "b")])
        for new in (2, 0):
            assert main(["embed", "--memory", "client"]) == 0
            assert f"embedded {new} more, and all 2 are ready" in capsys.readouterr().out
        assert related_units(memory, "A quick automobile", DEFAULT_MODEL, 1)[0][0] == ids[0]
