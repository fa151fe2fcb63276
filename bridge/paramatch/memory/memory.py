"""One translation memory. All its methods may be called from any thread."""

import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any, Literal, Self

from paramatch._learning import release_freed_memory
from paramatch.errors import FileError
from paramatch.formats import ReadReport, read_units, write_units
from paramatch.languages import normalise, primary
from paramatch.learning import LearnedParaphrase, Model, Summary, learn
from paramatch.matches import Match, MatchOptions
from paramatch.memory import schema
from paramatch.memory.change import Change, write_choices, write_following, write_settings
from paramatch.memory.choices import with_choice, without_blocked
from paramatch.memory.concordance import Concordance
from paramatch.memory.following import Follower
from paramatch.memory.indexing import StoreIndex
from paramatch.memory.lessons import Lessons, read_label
from paramatch.memory.records import UNIT_COLUMNS, check_text, check_unit, unit_of
from paramatch.memory.results import Choice, FollowResult, ImportResult, MemoryInfo
from paramatch.memory.rules import RuleSources
from paramatch.memory.search import Loaded, Search
from paramatch.memory.settings import Settings
from paramatch.memory.store import PAGE_ROWS, Store
from paramatch.progress import Progress, silent
from paramatch.text.tokens import Tokenizer
from paramatch.units import Unit

STORE_FILE = "units.sqlite"
AnyPath = str | PathLike[str]

_CAPITALISES_NOUNS = ("de", "lb")  # so a capital marks no name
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
        self.settings = self.store.settings()
        self.concordance = Concordance(self.store, folder / "cache")
        self.follower = Follower(self.store, self._changing)
        self.on_change: Callable[[Memory], None] = lambda memory: None
        self.last_used = time.monotonic()
        self._loaded: Loaded | None = None
        self._writing = threading.RLock()
        self._following = threading.Lock()
        self._learning = threading.Lock()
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
        with self._writing:
            self.store.close()
            self.unload()
            self._remove_folder()

    @property
    def loaded(self) -> bool:
        return self._loaded is not None

    @property
    def tokenizer(self) -> Tokenizer:
        return self.state().index.tokenizer

    @property
    def model(self) -> Model:
        return self.state().lessons.model

    @property
    def cache_folder(self) -> Path:
        """For what can be made again. It is deleted with the memory."""
        with schema.storage_errors(self.folder):
            (self.folder / "cache").mkdir(exist_ok=True)
        return self.folder / "cache"

    def info(self) -> MemoryInfo:
        loaded = self._loaded
        if loaded is None:
            label = read_label(self.folder / "cache")
            learned = label[1] if label else None
        else:
            learned = loaded.lessons.revision
        return MemoryInfo(
            self.name,
            self.source_lang,
            self.target_lang,
            self.store.revision().units,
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
        with self._writing:
            self._loaded = None
            self.concordance.forget()

    def state(self, progress: Progress = silent) -> Loaded:
        self.last_used = time.monotonic()
        if (loaded := self._loaded) is not None:
            return loaded
        with self._writing:
            if self._loaded is None:
                self._loaded = self._build(self.settings, progress, strict=False)
                self.on_change(self)
            return self._loaded

    def configure(self, settings: Settings, progress: Progress = silent) -> None:
        """Take other settings. If a table cannot be read, the old ones stay."""
        with self._writing:
            loaded = self._loaded
            if loaded and replace(loaded.settings, penalty=settings.penalty) == settings:
                loaded = replace(loaded, settings=settings)
            else:
                loaded = self._build(settings, progress, strict=True)
            if settings != self.settings:
                with self.store.transaction() as connection:
                    write_settings(connection, settings)
            self.settings, self._loaded = settings, loaded
        self.on_change(self)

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
        with self._changing() as change:
            return change.add(units)

    def remove(self, ids: Iterable[int]) -> int:
        with self._changing() as change:
            change.remove(unit_id for unit_id in ids if 0 < unit_id <= _MAX_ID)
        return len(change.removed)

    def import_file(
        self, path: AnyPath, *, target_path: AnyPath | None = None, progress: Progress = silent
    ) -> ImportResult:
        """Add all of a file's units, or none. `target_path` is a parallel text file."""
        self.load(progress)
        report = ReadReport()
        languages = self.source_lang, self.target_lang
        with self._changing() as change:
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
        roots = list(dict.fromkeys(str(Path(path).absolute()) for path in paths))
        with self._following:
            if roots != self.store.following():
                with self._writing, self.store.transaction() as connection:
                    write_following(connection, roots)
            try:
                return self.follower.refresh(progress)
            finally:
                self.on_change(self)

    def refresh(self, progress: Progress = silent, settle_seconds: float = 0) -> FollowResult:
        """Read the followed files that have changed, unless they did so a moment ago."""
        with self._following:
            return self.follower.refresh(progress, settle_seconds)

    def learn(self, progress: Progress = silent) -> Summary:
        """Matches and changes go on meanwhile. Returns when the new model is in use."""
        with self._learning:
            before = self.state(progress)
            revision = before.index.revision
            if before.lessons.revision == revision:
                return before.lessons.model.summary
            lessons = Lessons.learned(learn(self, progress), revision)
            with self._writing:
                if self.state().settings.tokenizing == before.settings.tokenizing:
                    self._set_rules(lessons, self.store.choices(), progress)
                    if not self.store.read_only:
                        lessons.save(self.folder / "cache", self.tokenizer.signature)
            del before  # the old model
        release_freed_memory()
        self.on_change(self)
        return lessons.model.summary

    def learned_paraphrases(self) -> list[LearnedParaphrase]:
        return without_blocked(self.model.paraphrases(), self.store.choices(), self.tokenizer)

    def chosen_paraphrases(self) -> list[Choice]:
        return self.store.choices()

    def choose_paraphrase(self, a: str, b: str, choice: Literal["add", "block", "forget"]) -> None:
        """Add a pair, block it in every table, or take either back. Holds in both directions."""
        with self._writing:
            choices = self.store.choices()
            choices = with_choice(choices, a, b, choice, self.tokenizer, self.source_lang)
            with self.store.transaction() as connection:
                write_choices(connection, choices)
            self._set_rules(self.state().lessons, choices, silent)
        self.on_change(self)

    def save_snapshot(self, min_changes: int = 1) -> None:
        """Make the next load quick, if it would have at least this much to index."""
        with self._writing:
            if self._loaded is None or self.store.read_only:
                return
            if self._loaded.index.unsaved_changes >= min_changes:
                self._loaded.index.save()
            self.concordance.save(min_changes)

    @contextmanager
    def _changing(self) -> Iterator[Change]:
        with self._writing:
            index = self.state().index
            with self.store.transaction() as connection:
                change = Change(connection, index.kernel)
                yield change
                revision = change.finish()
            try:
                index.kernel.commit(change.batch, change.removed)
            except BaseException:
                self._loaded = None  # the store is ahead, and the next use catches up
                raise
            index.revision = revision
        self.on_change(self)

    def _build(self, settings: Settings, progress: Progress, *, strict: bool) -> Loaded:
        cache = self.folder / "cache"
        tokenizer = settings.make_tokenizer(self.source_lang)
        mark_names = primary(self.source_lang) not in _CAPITALISES_NOUNS
        index = StoreIndex(self.store, "source", tokenizer, cache / "index", mark_names=mark_names)
        index.load(progress)
        lessons = Lessons.load(cache, tokenizer.signature, index.revision) or Lessons(
            Model.untrained(self.source_lang, self.target_lang)
        )
        sources = RuleSources(self.source_lang, settings, lessons, self.store.choices())
        warnings = sources.install(index, progress, strict=strict)
        return Loaded(self.store, settings, index, lessons, warnings)

    def _set_rules(self, lessons: Lessons, choices: Sequence[Choice], progress: Progress) -> None:
        loaded = self.state()
        sources = RuleSources(self.source_lang, loaded.settings, lessons, choices)
        warnings = sources.install(loaded.index, progress, strict=False)
        self._loaded = replace(loaded, lessons=lessons, warnings=warnings)
