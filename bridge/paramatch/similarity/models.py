"""A trained model's file as a metric."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from paramatch.errors import FileError, InvalidValueError
from paramatch.formats.streams import file_errors
from paramatch.languages import primary
from paramatch.metrics import Metric, Setup
from paramatch.similarity.forest import Forest
from paramatch.similarity.model_file import ModelFile
from paramatch.similarity.svm import Svm

_KINDS: dict[str, type[Forest | Svm]] = {"forest": Forest, "svm": Svm}


def load_model(path: Path, setup: Setup) -> Metric[Any]:
    """It tokenises as it did in training, whatever `setup` says."""
    with file_errors(path):
        status = path.stat()
        if not path.is_file():
            raise FileError(path, "is a folder or a device, not a file")
    plain = replace(setup, tokenizer="unicode", mask_numbers=False, punctuation=True)
    return _load(path, (status.st_mtime_ns, status.st_size), plain)


@lru_cache(maxsize=4)
def _load(path: Path, version: tuple[int, int], setup: Setup) -> Metric[Any]:
    try:
        model = ModelFile.read(path)
        if (language := str(model.header["language"])) != primary(setup.language):
            cause = f"{path} was trained on {language!r}, and this text is {setup.language!r}"
            raise InvalidValueError("metric", cause)
        return _KINDS[model.header["kind"]](model, setup)
    except (ValueError, KeyError, TypeError, MemoryError, RecursionError) as error:
        raise FileError(path, f"is not a model that `paramatch train` wrote: {error}") from None
