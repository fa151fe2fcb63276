import zlib

import numpy as np
import pytest

from paramatch.errors import CancelledError, FileError, InvalidValueError, MissingResourceError
from paramatch.matches import MatchOptions
from paramatch.memory import Memory, match, related
from paramatch.similarity import embeddings
from paramatch.similarity.embeddings import embed_memory, related_units
from paramatch.similarity.encoder import DEFAULT_MODEL, encoder_for
from paramatch.units import Unit
from tests.metrics.needs import needs
from tests.similarity.corpus import bitexts

runtime = needs("onnxruntime", "tokenizers", "huggingface_hub", how="install paramatch[embeddings]")


class BagOfWords:
    """An encoder that needs no model."""

    identity, dimensions, encoded = "bag", 64, 0

    def encode(self, texts):
        self.encoded += len(texts)
        vectors = np.zeros((len(texts), self.dimensions), np.float32)
        for row, text in enumerate(texts):
            for word in text.split():
                vectors[row] += np.random.default_rng(zlib.crc32(word.encode())).normal(size=64)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.fixture
def encoder(monkeypatch):
    encoder = BagOfWords()
    monkeypatch.setattr(embeddings, "encoder_for", lambda model: encoder)
    monkeypatch.setattr(embeddings, "download", lambda model: None)
    monkeypatch.setattr(embeddings, "_UNITS_A_STEP", 10)
    monkeypatch.setattr(embeddings, "CATCH_UP_UNITS", 5)
    return encoder


@pytest.fixture
def memory():
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        yield memory


UNITS = [Unit(*unit) for unit in bitexts(80)[:60]]


def test_the_stored_vectors_give_the_true_cosines(memory, encoder):
    ids = memory.add(UNITS)
    assert embed_memory(memory, "bag") == 60
    query = UNITS[3].source + " badar"
    true = encoder.encode([unit.source for unit in UNITS]) @ encoder.encode([query])[0]
    found = related_units(memory, query, "bag", 5)
    assert [cosine for _, cosine in found] == pytest.approx(sorted(true)[:-6:-1], abs=0.005)
    assert all(abs(true[ids.index(unit)] - cosine) < 0.005 for unit, cosine in found)


@pytest.mark.parametrize("debris", [b"", b"half a record", bytes(500)])
def test_it_resumes_after_a_stop_or_a_crash(memory, encoder, debris):
    def stop_half_way(stage, done, total):
        assert total == 60
        if done == 30:
            raise CancelledError

    ids = memory.add(UNITS)
    with pytest.raises(CancelledError):
        embed_memory(memory, "bag", stop_half_way)
    [path] = memory.cache_folder.glob("vectors-*.bin")
    path.write_bytes(path.read_bytes() + debris)
    for new in (30, 0):
        embeddings._stores.clear()
        assert embed_memory(memory, "bag") == new
    assert encoder.encoded == 60
    assert related_units(memory, UNITS[45].source, "bag", 1)[0][0] == ids[45]


def test_searches_follow_the_memorys_changes(memory, encoder):
    assert related_units(memory, "a b", "bag", 3) == []
    old, new = memory.add([Unit("a b", "x"), Unit("a b c", "y")])
    assert [unit for unit, _ in related_units(memory, "a b", "bag", 3)] == [old, new]
    memory.remove([old])
    assert [unit for unit, _ in related_units(memory, "a b", "bag", 1)] == [new]
    memory.add(UNITS)
    with pytest.raises(MissingResourceError, match="Run: paramatch embed --memory"):
        related_units(memory, "a b", "bag", 3)


@runtime
def test_a_model_that_is_not_there_is_explained_and_never_fetched_by_a_search(tmp_path):
    with pytest.raises(MissingResourceError, match="Get it with: paramatch embed"):
        encoder_for("nobody/no-such-model")
    with pytest.raises(InvalidValueError, match="neither a folder nor a name"):
        encoder_for(str(tmp_path / "absent"))
    with pytest.raises(FileError, match=r"needs tokenizer\.json"):
        encoder_for(str(tmp_path))
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(FileError, match="is not a sentence-embedding model"):
        encoder_for(str(tmp_path))


def test_the_real_model_finds_what_edit_distance_cannot(memory):
    try:
        encoder_for(DEFAULT_MODEL)
    except MissingResourceError as error:
        pytest.skip(str(error))
    wanted = "Smoking is prohibited on the premises."
    memory.add(Unit(text, "x") for text in ["Save the file before you close it.", wanted, "Yes"])
    query, options = "You must not smoke in the building", MatchOptions(embeddings=DEFAULT_MODEL)
    assert match([memory], query, options) == []
    assert [unit.source for unit in related([memory], query, options, [])] == [wanted]
