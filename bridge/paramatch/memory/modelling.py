"""A memory's model: learning it, keeping it among the caches, and installing its rules."""

import json
import logging
import secrets
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from paramatch._learning import MODEL_FORMAT, release_freed_memory
from paramatch.atomic import replacing
from paramatch.errors import FileError
from paramatch.learning import Corpus, Model, Summary, update
from paramatch.memory.indexing import StoreIndex
from paramatch.memory.loading import Loader
from paramatch.memory.rules import RuleSources
from paramatch.memory.settings import Settings
from paramatch.memory.state import LiveModel, Loaded
from paramatch.memory.store import Revision, Store
from paramatch.progress import Progress, silent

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
        self._languages = store.source_lang, store.target_lang
        self._folder = cache_folder
        self._learning_lock = threading.Lock()

    def load(
        self, settings: Settings, index: StoreIndex, progress: Progress, strict: bool
    ) -> Loaded:
        """Join the saved model, or an untrained one, and all rules to a loaded index."""
        learned = self._read(settings, index) or LiveModel(
            Model.untrained(*self._languages), self._store, index
        )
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
            model = update(before.learned.model, corpus, progress)
            with loader.write_lock:
                now = loader.get()
                if now.settings.tokenizing == before.settings.tokenizing:
                    learned = self._in_step(model, now.index, revision, secrets.token_hex(8))
                    learned.is_saved = False
                    loader.current = self._with_rules(replace(now, learned=learned), progress)
                    self.save(loader)
            del before, now  # the old model
        release_freed_memory()
        return model.summary

    def install_rules(self, loader: Loader) -> None:
        """After the user's choices have changed. The caller holds the write lock."""
        loader.current = self._with_rules(loader.get(), silent)

    def after_commit(self, loader: Loader, removed: Sequence[int]) -> None:
        """Called under the write lock, once a change is in the store and in the index."""
        if removed and loader.current:
            self._forget(loader.current.learned, removed)

    def save(self, loader: Loader) -> None:
        """Write the model if its file is missing. The caller holds the write lock."""
        loaded = loader.current
        if loaded and not loaded.learned.is_saved and not self._store.read_only:
            self._save(loaded.learned, _tokenizer_signature(loaded.settings, *self._languages))

    def _forget(self, learned: LiveModel, ids: Collection[int]) -> None:
        """The file holds these units' words, so it goes now, and `save` writes it without them."""
        if learned.forget(ids) and not self._store.read_only:
            learned.is_saved = False
            self._delete_models(keep=None)

    def _in_step(self, model: Model, index: StoreIndex, revision: Revision, key: str) -> LiveModel:
        learned = LiveModel(model, self._store, index, revision, key)
        if index.revision.removed != revision.removed:
            self._forget(learned, set(model.native.unit_ids()).difference(index.kernel.ids()))
        return learned

    def _with_rules(self, loaded: Loaded, progress: Progress, *, strict: bool = False) -> Loaded:
        store = self._store
        sources = RuleSources(store.source_lang, loaded.settings, loaded.learned, store.choices())
        return replace(loaded, warnings=sources.install(loaded.index, progress, strict=strict))

    def _read(self, settings: Settings, index: StoreIndex) -> LiveModel | None:
        if label := self._read_label(settings, index.revision):
            with suppress(FileError):
                model = Model.load(self._path(label.key), *self._languages)
                return self._in_step(model, index, label.revision, label.key)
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
            and label.tokenizer == _tokenizer_signature(settings, *self._languages)
        )
        return label if fits else None

    def _save(self, learned: LiveModel, signature: str) -> None:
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
            learned.is_saved = True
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
def _tokenizer_signature(settings: Settings, source_lang: str, target_lang: str) -> str:
    return f"{settings.make_tokenizer(source_lang).signature} {target_lang}"
