"""A sentence-embedding model on onnxruntime. Only the model is ever downloaded; no text is sent."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from paramatch.errors import FileError, InvalidValueError, MissingResourceError
from paramatch.metrics.extras import require
from paramatch.text.tags import TAG

DEFAULT_MODEL = "all-MiniLM-L6-v2"
MAX_PIECES = 256
"""Of a longer segment only the start is read."""

_REPOSITORIES = {DEFAULT_MODEL: "Xenova/all-MiniLM-L6-v2"}
_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_BATCH = 16

Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, tokenizer: Path, network: Path) -> None:
        runtime = require("onnxruntime", "embeddings")
        tokenizers = require("tokenizers", "embeddings")
        runtime.disable_telemetry_events()
        options = runtime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            splitter = tokenizers.Tokenizer.from_file(str(tokenizer))
            splitter.truncation, splitter.padding = tokenizers.Truncation(MAX_PIECES), None
            self._tokenizer = splitter.compile()
            self._session = runtime.InferenceSession(
                str(network), options, providers=["CPUExecutionProvider"]
            )
            self.dimensions: int = self.encode(["a"]).shape[1]
        except Exception as error:  # both libraries raise bare exceptions
            raise FileError(network, f"is not a sentence-embedding model: {error}") from None
        with network.open("rb") as file:
            self.identity = hashlib.file_digest(file, "sha256").hexdigest()[:16]

    def encode(self, texts: Sequence[str]) -> Vectors:
        """The mean of each text's token vectors, at length 1."""
        pieces = [self._tokenizer.encode(TAG.sub("", text)).ids for text in texts]
        # Texts of like length go together, so that little is padding.
        order = sorted(range(len(texts)), key=lambda at: len(pieces[at]))
        batches = (order[start : start + _BATCH] for start in range(0, len(order), _BATCH))
        vectors = np.concatenate([self._pooled([pieces[at] for at in batch]) for batch in batches])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
        return vectors[np.argsort(order)]

    def _pooled(self, pieces: list[list[int]]) -> Vectors:
        ids = np.zeros((len(pieces), max(1, *map(len, pieces))), dtype=np.int64)
        mask = np.zeros_like(ids)
        for row, found in enumerate(pieces):
            ids[row, : len(found)], mask[row, : len(found)] = found, 1
        offered = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        inputs = {wanted.name: offered[wanted.name] for wanted in self._session.get_inputs()}
        tokens = self._session.run(None, inputs)[0]
        return np.asarray(np.einsum("btd,bt->bd", tokens, mask.astype(np.float32)), np.float32)


@lru_cache(maxsize=4)
def encoder_for(model: str) -> Encoder:
    """From a folder, or from the models downloaded before. It opens no connection."""
    return Encoder(*_files(model, download=False))


def download(model: str) -> None:
    """Fetch a model from Hugging Face, unless it is here."""
    try:
        encoder_for(model)
    except MissingResourceError:
        require("onnxruntime", "embeddings")
        _files(model, download=True)


def _files(model: str, *, download: bool) -> tuple[Path, Path]:
    folder = Path(model).expanduser()
    if model and folder.is_dir():
        network = next((folder / name for name in _NETWORKS if (folder / name).is_file()), None)
        if network is None or not (folder / _TOKENIZER).is_file():
            raise FileError(folder, f"needs {_TOKENIZER} and one of {', '.join(_NETWORKS)}")
        return folder / _TOKENIZER, network
    hub = require("huggingface_hub", "embeddings")

    def fetch(name: str) -> Path | None:
        try:
            repository = _REPOSITORIES.get(model, model)
            return Path(hub.hf_hub_download(repository, name, local_files_only=not download))
        except hub.errors.HFValidationError:
            cause = f"{model!r} is neither a folder nor a name such as {DEFAULT_MODEL}"
            raise InvalidValueError("embeddings", cause) from None
        except (OSError, hub.errors.EntryNotFoundError):
            return None

    if (tokenizer := fetch(_TOKENIZER)) and (
        network := next(filter(None, map(fetch, _NETWORKS)), None)
    ):
        return tokenizer, network
    if download:
        raise MissingResourceError(
            f"Hugging Face cannot be reached, or has no ONNX model {model!r}. "
            f"You can also name a folder that holds {_TOKENIZER} and model.onnx"
        )
    raise MissingResourceError(
        f"the model {model!r} is not on this computer. "
        f"Get it with: paramatch embed --memory NAME --model {model}"
    )
