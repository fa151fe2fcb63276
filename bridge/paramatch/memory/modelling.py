"""A memory's model: learning it, keeping it among the caches, and installing its rules."""

import json
import logging
import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from paramatch._learning import release_freed_memory
from paramatch.atomic import replacing
from paramatch.errors import FileError
from paramatch.learning import Corpus, Model, Summary, learn
from paramatch.memory.indexing import StoreIndex
from paramatch.memory.loading import Loader
from paramatch.memory.rules import RuleSources
from paramatch.memory.settings import Settings
from paramatch.memory.state import Loaded, ModelVersion
from paramatch.memory.store import Revision, Store
from paramatch.progress import Progress, silent

MODEL_FORMAT = 2
"""Raise it when a saved model can no longer be used, so that none is reported as learned."""

_log = logging.getLogger(__name__)
_LABEL_FILE = "model.json"


class _Label(NamedTuple):
    """Says what the saved model was made from, so that this is known without loading it."""

    format: int
    tokenizer: str
    revision: Revision
    key: str


class Modeller:
    def __init__(self, store: Store, cache_folder: Path) -> None:
        self._store = store
        self._folder = cache_folder
        self._learning_lock = threading.Lock()

    def load(
        self, settings: Settings, index: StoreIndex, progress: Progress, strict: bool
    ) -> Loaded:
        """Join the saved model, or an untrained one, and all rules to a loaded index."""
        languages = self._store.source_lang, self._store.target_lang
        learned = self._read(settings, index.revision) or ModelVersion(Model.untrained(*languages))
        loaded = self._with_rules(
            Loaded(self._store, settings, index, learned, ()), progress, strict=strict
        )
        if learned.revision is None and not self._store.read_only:
            self._delete_models(keep=None)
        return loaded

    def learned_revision(self, loader: Loader, now: Revision) -> Revision | None:
        """The store as it was when it was last learned from. This loads nothing."""
        if loaded := loader.current:
            return loaded.learned.revision
        label = self._read_label(loader.settings, now)
        return label.revision if label else None

    def learn(self, loader: Loader, corpus: Corpus, progress: Progress) -> Summary:
        with self._learning_lock:
            before = loader.get(progress)
            revision = before.index.revision
            if before.learned.revision == revision:
                return before.learned.model.summary
            learned = ModelVersion(learn(corpus, progress), revision, secrets.token_hex(8))
            with loader.write_lock:
                now = loader.get()
                if now.settings.tokenizing == before.settings.tokenizing:
                    loader.current = self._with_rules(replace(now, learned=learned), progress)
                    if not self._store.read_only:
                        self._save(learned, now.index.tokenizer.signature)
            del before, now  # the old model
        release_freed_memory()
        return learned.model.summary

    def install_rules(self, loader: Loader) -> None:
        """After the user's choices have changed. The caller holds the write lock."""
        loader.current = self._with_rules(loader.get(), silent)

    def after_commit(self, loader: Loader, removed: Sequence[int]) -> None:
        """Called under the write lock, once a change is in the store and in the index."""

    def _with_rules(self, loaded: Loaded, progress: Progress, *, strict: bool = False) -> Loaded:
        store = self._store
        sources = RuleSources(store.source_lang, loaded.settings, loaded.learned, store.choices())
        return replace(loaded, warnings=sources.install(loaded.index, progress, strict=strict))

    def _read(self, settings: Settings, now: Revision) -> ModelVersion | None:
        if label := self._read_label(settings, now):
            with suppress(FileError):
                return ModelVersion(Model.load(self._path(label.key)), label.revision, label.key)
        return None

    def _read_label(self, settings: Settings, now: Revision) -> _Label | None:
        """None if it is absent, damaged, outdated, or made for another store or tokenizer."""
        try:
            label = _Label(*json.loads((self._folder / _LABEL_FILE).read_bytes()))
            label = label._replace(revision=Revision(*label.revision))
        except (OSError, ValueError, TypeError):
            return None
        fits = (
            label.format == MODEL_FORMAT
            and label.revision.identity == now.identity
            and label.tokenizer == _tokenizer_signature(settings, self._store.source_lang)
        )
        return label if fits else None

    def _save(self, learned: ModelVersion, signature: str) -> None:
        """The label is written last, so a crash leaves the old model or the new one."""
        path = self._path(learned.key)
        try:
            self._folder.mkdir(exist_ok=True)
            learned.model.save(path)
            with replacing(self._folder / _LABEL_FILE, sync=False) as file:
                label = MODEL_FORMAT, signature, learned.revision, learned.key
                file.write(json.dumps(label).encode())
        except (OSError, FileError) as error:
            _log.warning("%s was not written: %s", path, error)
            with suppress(OSError):
                path.unlink()
        else:
            self._delete_models(keep=path)

    def _delete_models(self, keep: Path | None) -> None:
        label = [] if keep else [self._folder / _LABEL_FILE]
        for path in {*label, *self._folder.glob("*.model")}:
            if path != keep:
                with suppress(OSError):
                    path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.model"


@lru_cache(maxsize=256)
def _tokenizer_signature(settings: Settings, language: str) -> str:
    return settings.make_tokenizer(language).signature
