"""One translation memory: a face over its store, index, model and writer.

All its methods may be called from any thread. Locks are taken in this order, and a thread that
holds one never waits for an earlier one:

1. `MemoryFolder.opening_lock`, to open, repair or delete a memory
2. `Follower._lock` or `Modeller._learning_lock`, for one long task of each kind at a time
3. `Loader.write_lock`, to change the store or what is loaded; never that of two memories
4. `Concordance._lock`
5. `Catalog.naming_lock`, to make or rename a memory
6. `MemoryFolder._about_lock` or the lock of the `connections`

A search of a loaded memory takes only the last.
"""

import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any, Literal, Self

from paramatch.errors import InvalidValueError, LimitError, printable
from paramatch.languages import normalise
from paramatch.learning import DatedPair, LearnedParaphrase, Model, Summary
from paramatch.matches import Match, MatchOptions
from paramatch.memory import browsing, guard, references, schema, transfer
from paramatch.memory.browsing import Filter
from paramatch.memory.choices import with_choice, without_blocked
from paramatch.memory.concordance import Concordance
from paramatch.memory.editing import Editor
from paramatch.memory.following import Follower
from paramatch.memory.header import write_choices
from paramatch.memory.loading import Loader
from paramatch.memory.modelling import Modeller
from paramatch.memory.records import (
    MAX_ID,
    UNIT_COLUMNS,
    check_text,
    check_unit,
    unit_of,
    valid_ids,
)
from paramatch.memory.results import Choice, Conflict, FollowResult, ImportResult, MemoryInfo, Page
from paramatch.memory.schema import STORE_FILE
from paramatch.memory.search import Search
from paramatch.memory.settings import Settings
from paramatch.memory.state import Loaded, dated_pairs
from paramatch.memory.store import Store
from paramatch.memory.transfer import AnyPath
from paramatch.memory.writer import Writer
from paramatch.progress import Progress, silent
from paramatch.text.tokens import Tokenizer
from paramatch.units import Unit


class Memory:
    """Get one from a `Library`, or from `Memory.temporary`."""

    def __init__(
        self, name: str, folder: Path, *, read_only: bool = False, durable: bool = True
    ) -> None:
        self.name = name
        self.folder = folder
        self.former_names: list[str] = []
        self.warnings: dict[str, str] = {}
        """What went wrong in the background, by task."""
        self.on_change: Callable[[Memory], None] = lambda memory: None
        self.before_load: Callable[[Progress], None] = lambda progress: None
        self.writing: Callable[[AnyPath], AbstractContextManager[None]] = self._guarded
        store = Store(folder / STORE_FILE, name=name, read_only=read_only, durable=durable)
        self.store, self.source_lang, self.target_lang = store, store.source_lang, store.target_lang
        cache = folder / "cache"
        self.modeller = Modeller(store, cache)
        self.loader = Loader(store, cache, self.modeller.load, self._notify)
        self.concordance = Concordance(store, cache)
        self.writer = Writer(
            store, self.loader, self.concordance, self.modeller.after_commit, self._notify
        )
        self.follower = Follower(store, self.writer)
        self.editor = Editor(store, self.writer)
        self._remove_folder: Callable[[], object] = lambda: None

    @classmethod
    def temporary(
        cls, source_lang: str, target_lang: str, *, name: str = "memory", **settings: Any
    ) -> Self:
        """A memory that is gone once it is closed."""
        languages = normalise(source_lang), normalise(target_lang)
        chosen = Settings().changed(**settings)
        folder = Path(mkdtemp(prefix="paramatch-"))
        schema.create(folder / STORE_FILE, *languages, chosen)
        memory = cls(name, folder, durable=False)
        memory._remove_folder = weakref.finalize(memory, _remove, memory.store, folder)
        try:
            memory.configure(chosen)
        except BaseException:
            memory.close()
            raise
        return memory

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Long calls on it are cancelled."""
        self.writer.stopping = True
        with self.loader.write_lock:
            self.store.close()
            self.unload()
            self.editor.forget()
            self._remove_folder()

    @property
    def settings(self) -> Settings:
        return self.loader.settings

    @property
    def loaded(self) -> bool:
        return self.loader.current is not None

    @property
    def tokenizer(self) -> Tokenizer:
        return self.state().index.tokenizer

    @property
    def model(self) -> Model:
        return self.state().learned.model

    @property
    def cache_folder(self) -> Path:
        """For what can be made again. It is deleted with the memory."""
        with schema.storage_errors(self.folder):
            (self.folder / "cache").mkdir(exist_ok=True)
        return self.folder / "cache"

    def info(self) -> MemoryInfo:
        loaded, now = self.loader.current, self.store.revision()
        learned = self.modeller.learned_revision(self.loader, now)
        background = list(self.warnings.values())
        if self.store.is_damaged:
            background.append(str(schema.damaged(self.store.path, self.name)))
        return MemoryInfo(
            self.name,
            self.source_lang,
            self.target_lang,
            now.units,
            self.settings,
            list(map(printable, self.store.following())),
            loaded is not None,
            learned.units if learned else 0,
            [*(loaded.warnings if loaded else ()), *self.follower.warnings, *background],
            self.folder.name,
            list(self.former_names),
        )

    def load(self, progress: Progress = silent) -> None:
        """Bring it into RAM now, which otherwise happens at its first use."""
        self.state(progress)

    def unload(self) -> None:
        """Give its RAM back until its next use."""
        with self.loader.write_lock:
            if not self.writer.stopping:
                self.modeller.save(self.loader)
            self.loader.current = None
            self.concordance.forget()

    def state(self, progress: Progress = silent) -> Loaded:
        if self.loaded:
            return self.loader.get(progress)
        with self._task("load", progress) as progress:
            self.before_load(progress)
            return self.loader.get(progress)

    def configure(self, settings: Settings, progress: Progress = silent) -> None:
        """Take other settings. If a table cannot be read, the old ones stay."""
        self.loader.configure(settings, progress)

    def search(self, text: str, options: MatchOptions | None = None, /) -> list[Match]:
        """The true top list by similarity, with nothing repaired."""
        check_text("text", text)
        options = options or MatchOptions()
        return Search(self.state(), self.name, text, options).top(options.limit)

    def unit(self, unit_id: int, /) -> Unit | None:
        rows = self.store.select(UNIT_COLUMNS, valid_ids([unit_id]))
        with self.store.errors():
            return unit_of(rows[unit_id][1:]) if rows else None

    def units(self, after: int = 0, limit: int | None = None) -> Iterator[tuple[int, Unit]]:
        """Units with their ids, oldest first."""
        return self.store.units(min(after, MAX_ID), limit)

    def pairs(self) -> Iterator[tuple[int, str, str]]:
        return self.store.scan("source, target")

    def dated_pairs(self, after: int = 0) -> Iterator[DatedPair]:
        return dated_pairs(self.store, after)

    def browse(
        self, among: Filter | None = None, before: int | None = None, limit: int = 100
    ) -> Page:
        """A page of units, the newest first. It loads nothing."""
        return browsing.browse(self.store, among or Filter(), before, limit)

    def count(self, among: Filter | None = None) -> int:
        return browsing.count(self.store, among or Filter())

    def conflicts(self, limit: int = 200, progress: Progress = silent) -> list[Conflict]:
        """Sources with more than one translation, those that differ most first."""
        return browsing.conflicts(self.store, limit, self.writer.cancellable(progress))

    def add(self, units: Iterable[Unit], keys: Sequence[str | None] | None = None) -> list[int]:
        """Returns when they are on disk and searchable. A unit that is there gives its old id.

        A unit with a key, such as its project and segment, replaces the one that had that key.
        """
        units = list(units)
        for position, unit in enumerate(units):
            check_unit(f"units[{position}]", unit)
        if keys is not None and len(keys) != len(units):
            raise InvalidValueError("keys", "must be as many as the units")
        with self.writer.changing() as change:
            return references.add_keyed(change, units, keys or [None] * len(units))

    def remove(self, ids: Iterable[int]) -> int:
        with self.writer.changing() as change:
            change.remove(valid_ids(ids))
        return len(change.removed)

    def remove_keyed(self, keys: Iterable[str]) -> int:
        """Take back what was added with these keys, unless it has also come from elsewhere."""
        with self.writer.changing() as change:
            references.remove_keys(change, keys)
        return len(change.removed)

    def replace(self, unit_id: int, unit: Unit) -> int:
        """Correct a unit, and return its new id. Fields that are None stay as they were."""
        return self.editor.replace(unit_id, unit)

    def import_file(
        self, path: AnyPath, *, target_path: AnyPath | None = None, progress: Progress = silent
    ) -> ImportResult:
        """Add all of a file's units, or none. `target_path` is a parallel text file."""
        self.load(progress)
        with self._task("import into", progress) as progress:
            return transfer.import_file(self.store, self.writer, path, target_path, progress)

    def export(self, path: AnyPath, progress: Progress = silent) -> int:
        """The extension sets the format. Returns the number of units."""
        with self.writing(path):
            return transfer.export(self.store, path, self.writer.cancellable(progress))

    def follow(self, paths: Iterable[AnyPath], progress: Progress = silent) -> FollowResult:
        """Follow these files and folders from now on, and no others."""
        try:
            return self.follower.follow(paths, self.writer.cancellable(progress))
        finally:
            self._notify()

    def refresh(self, progress: Progress = silent, settle_seconds: float = 0) -> FollowResult:
        """Read the followed files that have changed, unless they did so a moment ago."""
        return self.follower.refresh(self.writer.cancellable(progress), settle_seconds)

    def learn(self, progress: Progress = silent) -> Summary:
        """Matches and changes go on meanwhile. Returns when the new model is in use."""
        self.load(progress)
        with self._task("learn from", progress) as progress:
            summary = self.modeller.learn(self.loader, self, progress)
        self.warnings.pop("learning", None)
        self._notify()
        return summary

    def learned_paraphrases(self) -> list[LearnedParaphrase]:
        return without_blocked(self.model.paraphrases(), self.store.choices(), self.tokenizer)

    def chosen_paraphrases(self) -> list[Choice]:
        return self.store.choices()

    def choose_paraphrase(self, a: str, b: str, choice: Literal["add", "block", "forget"]) -> None:
        """Add a pair, block it in every table, or take either back. Holds in both directions."""
        tokenizer = self.tokenizer
        with self.loader.write_lock:
            choices = self.store.choices()
            choices = with_choice(choices, a, b, choice, tokenizer, self.source_lang)
            with self.store.transaction() as connection:
                write_choices(connection, choices)
            self.modeller.install_rules(self.loader)
        self._notify()

    def save_snapshot(self, min_changes: int = 1, *, rebuild: bool = True) -> None:
        """Make the next load quick, if it would have at least this much to index.

        After a removal that takes a second index, which is built only with `rebuild`.
        """
        if not self.store.read_only:
            self.loader.save_snapshot(min_changes, self.writer.cancellable(silent), rebuild=rebuild)
            with self.loader.write_lock:
                self.concordance.save(min_changes)
                self.modeller.save(self.loader)

    @contextmanager
    def _task(self, verb: str, progress: Progress) -> Iterator[Progress]:
        try:
            yield self.writer.cancellable(progress)
        except MemoryError:
            cause = f"there is not enough RAM to {verb} the memory {self.name!r}"
            raise LimitError(f"{cause}. Close other programs, or split the memory") from None

    @contextmanager
    def _guarded(self, path: AnyPath) -> Iterator[None]:
        guard.check_not_followed(path, self.follower.real_paths or [], self.name)
        yield

    def _notify(self) -> None:
        self.on_change(self)


def _remove(store: Store, folder: Path) -> None:
    store.close()
    rmtree(folder, ignore_errors=True)
