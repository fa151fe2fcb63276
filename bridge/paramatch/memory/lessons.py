"""A memory's learned model, as it is kept among the caches."""

import json
import logging
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from paramatch.errors import FileError
from paramatch.learning import Model
from paramatch.memory.store import Revision

_log = logging.getLogger(__name__)
_LABEL = "model.json"


@dataclass(frozen=True)
class Lessons:
    model: Model
    revision: Revision | None = None
    """The store as it was when the model was learned; None if it never was."""
    key: str = ""
    """Names this model and its file."""

    @classmethod
    def learned(cls, model: Model, revision: Revision) -> "Lessons":
        return cls(model, revision, secrets.token_hex(8))

    @classmethod
    def load(cls, folder: Path, signature: str, now: Revision) -> "Lessons | None":
        """None if the model is absent, damaged, or made for another store or tokenizer."""
        label = read_label(folder)
        if label is None or label[0] != signature or label[1].identity != now.identity:
            return None
        try:
            return cls(Model.load(folder / f"{label[2]}.model"), *label[1:])
        except FileError:
            return None

    def save(self, folder: Path, signature: str) -> None:
        """The label is written last, so a crash leaves the old model or the new one."""
        path, draft = folder / f"{self.key}.model", folder / f"{self.key}.part"
        try:
            folder.mkdir(exist_ok=True)
            self.model.save(path)
            draft.write_text(json.dumps([signature, self.revision, self.key]), encoding="utf-8")
            draft.replace(folder / _LABEL)
            leftovers = [other for other in folder.glob("*.model") if other != path]
        except (OSError, FileError) as error:
            _log.warning("%s was not written: %s", path, error)
            leftovers = [path, draft]
        for leftover in leftovers:
            with suppress(OSError):
                leftover.unlink()


def read_label(folder: Path) -> tuple[str, Revision, str] | None:
    try:
        signature, parts, key = json.loads((folder / _LABEL).read_bytes())
        return signature, Revision(*parts), key
    except (OSError, ValueError, TypeError):
        return None
