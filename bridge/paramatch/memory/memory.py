"""One translation memory: a face over its store, index, model and writer.

All its methods may be called from any thread. Locks are taken in this order, and a thread that
holds one never waits for an earlier one:

1. `Library._naming_lock`, to make, rename or delete a memory
2. `Follower._lock` or `Modeller._learning_lock`, for one long task of each kind at a time
3. `Loader.write_lock`, to change the store or what is loaded
4. `Concordance._lock`
5. `Library._opening_lock`, then `Store._pool`

A search of a loaded memory takes only the last.
"""

import weakref
from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any, Literal, Self

from paramatch.errors import FileError
from paramatch.formats import ReadReport, read_units, write_units
from paramatch.languages import normalise
from paramatch.learning import LearnedParaphrase, Model, Summary
from paramatch.matches import Match, MatchOptions
from paramatch.memory import schema
from paramatch.memory.change import write_choices
from paramatch.memory.choices import with_choice, without_blocked
from paramatch.memory.concordance import Concordance
from paramatch.memory.following import Follower
from paramatch.memory.loading import Loader
from paramatch.memory.modelling import Modeller
from paramatch.memory.records import UNIT_COLUMNS, check_text, check_unit, unit_of
from paramatch.memory.results import Choice, FollowResult, ImportResult, MemoryInfo
from paramatch.memory.search import Search
from paramatch.memory.settings import Settings
from paramatch.memory.state import Loaded
from paramatch.memory.store import PAGE_ROWS, Store
from paramatch.memory.writer import Writer
from paramatch.progress import Progress, silent
from paramatch.text.tokens import Tokenizer
from paramatch.units import Unit

STORE_FILE = "units.sqlite"
AnyPath = str | PathLike[str]

_MAX_ID = 2**63 - 1


class Memory:
    """Get one from a `Library`, or from `Memory.temporary`."""

    def __init__(
        self, name: str, folder: Path, *, read_only: bool = False, durable: bool = True
    ) -> None:
        self.name = name
        self.folder = folder
        self.store = Store(folder / STORE_FILE, read_only=read_only, durable=durable)
        self.source_lang = self.store.source_lang
        self.target_lang = self.store.target_lang
        self.on_change: Callable[[Memory], None] = lambda memory: None
        cache = folder / "cache"
        self.modeller = Modeller(self.store, cache)
        self.loader = Loader(self.store, cache, self.modeller.load, self._notify)
        self.writer = Writer(self.store, self.loader, self.modeller.after_commit, self._notify)
        self.follower = Follower(self.store, self.writer)
        self.concordance = Concordance(self.store, cache)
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
        memory._remove_folder = weakref.finalize(memory, rmtree, folder, ignore_errors=True)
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
        with self.loader.write_lock:
            self.store.close()
            self.unload()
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
        return MemoryInfo(
            self.name,
            self.source_lang,
            self.target_lang,
            now.units,
            self.settings,
            self.store.following(),
            loaded is not None,
            learned.units if learned else 0,
            [*(loaded.warnings if loaded else ()), *self.follower.warnings],
        )

    def load(self, progress: Progress = silent) -> None:
        """Bring it into RAM now, which otherwise happens at its first use."""
        self.state(progress)

    def unload(self) -> None:
        """Give its RAM back until its next use."""
        with self.loader.write_lock:
            self.loader.current = None
            self.concordance.forget()

    def state(self, progress: Progress = silent) -> Loaded:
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
        rows = self.store.select(UNIT_COLUMNS, [unit_id]) if 0 < unit_id <= _MAX_ID else {}
        return unit_of(rows[unit_id][1:]) if rows else None

    def units(self, after: int = 0, limit: int | None = None) -> Iterator[tuple[int, Unit]]:
        """Units with their ids, oldest first."""
        return self.store.units(min(after, _MAX_ID), limit)

    def pairs(self) -> Iterator[tuple[int, str, str]]:
        return self.store.scan("source, target")

    def add(self, units: Iterable[Unit]) -> list[int]:
        """Returns when they are on disk and searchable. A unit that is there gives its old id."""
        units = list(units)
        for position, unit in enumerate(units):
            check_unit(f"units[{position}]", unit)
        with self.writer.changing() as change:
            return change.add(units)

    def remove(self, ids: Iterable[int]) -> int:
        with self.writer.changing() as change:
            change.remove(unit_id for unit_id in ids if 0 < unit_id <= _MAX_ID)
        return len(change.removed)

    def import_file(
        self, path: AnyPath, *, target_path: AnyPath | None = None, progress: Progress = silent
    ) -> ImportResult:
        """Add all of a file's units, or none. `target_path` is a parallel text file."""
        self.load(progress)
        report = ReadReport()
        languages = self.source_lang, self.target_lang
        with self.writer.changing() as change:
            units = read_units(
                path, *languages, report=report, target_path=target_path, progress=progress
            )
            count = len(change.add(units))
        return ImportResult(change.added, count - change.added, report.skipped, report.warnings)

    def export(self, path: AnyPath, progress: Progress = silent) -> int:
        """The extension sets the format. Returns the number of units."""
        if Path(path).resolve() in {file.resolve() for file in self.store.followed_stamps()}:
            raise FileError(path, "is followed by this memory, which never writes such a file")
        total = self.store.revision().units

        def units() -> Iterator[Unit]:
            for done, (_, unit) in enumerate(self.units()):
                if done % PAGE_ROWS == 0:
                    progress("exporting", done, total)
                yield unit

        return write_units(path, units(), self.source_lang, self.target_lang)

    def follow(self, paths: Iterable[AnyPath], progress: Progress = silent) -> FollowResult:
        """Follow these files and folders from now on, and no others."""
        try:
            return self.follower.follow(paths, progress)
        finally:
            self._notify()

    def refresh(self, progress: Progress = silent, settle_seconds: float = 0) -> FollowResult:
        """Read the followed files that have changed, unless they did so a moment ago."""
        return self.follower.refresh(progress, settle_seconds)

    def learn(self, progress: Progress = silent) -> Summary:
        """Matches and changes go on meanwhile. Returns when the new model is in use."""
        summary = self.modeller.learn(self.loader, self, progress)
        self._notify()
        return summary

    def learned_paraphrases(self) -> list[LearnedParaphrase]:
        return without_blocked(self.model.paraphrases(), self.store.choices(), self.tokenizer)

    def chosen_paraphrases(self) -> list[Choice]:
        return self.store.choices()

    def choose_paraphrase(self, a: str, b: str, choice: Literal["add", "block", "forget"]) -> None:
        """Add a pair, block it in every table, or take either back. Holds in both directions."""
        with self.loader.write_lock:
            choices = self.store.choices()
            choices = with_choice(choices, a, b, choice, self.tokenizer, self.source_lang)
            with self.store.transaction() as connection:
                write_choices(connection, choices)
            self.modeller.install_rules(self.loader)
        self._notify()

    def save_snapshot(self, min_changes: int = 1) -> None:
        """Make the next load quick, if it would have at least this much to index."""
        with self.loader.write_lock:
            if self.loader.current is None or self.store.read_only:
                return
            if self.loader.current.index.unsaved_changes >= min_changes:
                self.loader.current.index.save()
            self.concordance.save(min_changes)

    def _notify(self) -> None:
        self.on_change(self)
