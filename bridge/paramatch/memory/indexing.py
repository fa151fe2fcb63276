"""An index of one side of a store's units, and the snapshot that makes it quick to load."""

import json
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from paramatch import _kernel
from paramatch.atomic import drafting
from paramatch.errors import FileError
from paramatch.matches import Side
from paramatch.memory.schema import BadRecordError
from paramatch.memory.store import PAGE_ROWS, Revision, Store
from paramatch.progress import Progress
from paramatch.text.tokens import Tokenizer

_log = logging.getLogger(__name__)


class StoreIndex:
    """The caller lets one thread at a time change or save it. Any number may search.

    The kernel only marks a unit as removed. So an index that has seen a removal is not saved.
    """

    def __init__(
        self, store: Store, side: Side, tokenizer: Tokenizer, path: Path, *, mark_names: bool
    ) -> None:
        self.tokenizer = tokenizer
        self._store = store
        self._side = side
        self._path = path
        self._mark_names = mark_names
        self._clear()

    def _clear(self) -> None:
        self.kernel = _kernel.Index(self.tokenizer.kernel, self._mark_names)
        self.revision = Revision("")
        self.rules_key = ""
        """Names the rules that the kernel holds."""
        self._saved: tuple[Revision, str] | None = None
        self._removals_at_load: int | None = None

    def load(self, progress: Progress) -> None:
        """Start from the snapshot if it is whole and of this store, and add what came since."""
        with self._store.view() as view:
            if self._restore(Revision.read(view)):
                gone = self._catch_up(view, progress)
                if len(self.kernel) == self.revision.units:
                    self._removals_at_load = None if gone else self.revision.removed
                    self.delete_snapshot_with(gone)
                    return
            self._delete_snapshot()
            self._clear()
            self._catch_up(view, progress)
            self._removals_at_load = self.revision.removed
            if len(self.kernel) != self.revision.units:
                raise BadRecordError

    def add_new_units(self, progress: Progress) -> None:
        """Removed units stay in: finding them takes a pass over every id."""
        with self._store.view() as view:
            self._catch_up(view, progress, removals=False)

    @property
    def unsaved_changes(self) -> int:
        """How many units a load would have to index. New rules count as all of them."""
        if self._saved is None or self._saved[1] != self.rules_key:
            return self.revision.units + self.kernel.rule_count
        return self.revision.changes - self._saved[0].changes

    @property
    def holds_removed_units(self) -> bool:
        return self._removals_at_load != self._store.revision().removed

    def delete_snapshot_with(self, ids: Sequence[int]) -> None:
        """If it holds any of these units."""
        if ids and (self._saved is None or min(ids) <= self._saved[0].last_id):
            self._delete_snapshot()

    def save_rebuilt(self, write_lock: AbstractContextManager[object], progress: Progress) -> None:
        """Save a second index, which is loaded without the removed units. Work goes on."""
        rebuilt = StoreIndex(
            self._store, self._side, self.tokenizer, self._path, mark_names=self._mark_names
        )
        rebuilt.load(progress)
        with write_lock:
            rebuilt.save()
            if rebuilt._saved is not None and not rebuilt.holds_removed_units:
                self._saved = rebuilt._saved[0], self.rules_key

    def save(self) -> None:
        """A snapshot that cannot be written costs only time, so that is no error."""
        if self.holds_removed_units:
            return
        label = json.dumps([self.tokenizer.signature, self.revision, self.rules_key])
        try:
            self._path.parent.mkdir(exist_ok=True)
            with drafting(self._path, sync=False) as draft:
                self.kernel.save(draft, label.encode())
            self._saved = self.revision, self.rules_key
        except (OSError, FileError, _kernel.SnapshotError) as error:
            _log.warning("%s was not written: %s", self._path, error)

    def _delete_snapshot(self) -> None:
        self._saved = None
        if not self._store.read_only:
            with suppress(OSError):
                self._path.unlink()

    def _restore(self, now: Revision) -> bool:
        try:
            signature, parts, rules_key = json.loads(self.kernel.load(self._path))
            then = Revision(*parts)
        except (_kernel.SnapshotError, ValueError, TypeError):
            if self._path.exists():
                _log.warning("%s is damaged or outdated, and is made again", self._path)
            return False
        self.revision, self.rules_key = self._saved = then, rules_key
        return bool(
            signature == self.tokenizer.signature
            and then.identity == now.identity
            and all(old <= new for old, new in zip(then[1:], now[1:], strict=True))
        )

    def _catch_up(
        self, view: sqlite3.Connection, progress: Progress, *, removals: bool = True
    ) -> list[int]:
        """Returns the ids that it removed."""
        now = Revision.read(view)
        if not removals:
            now = now._replace(removed=self.revision.removed)
        if now == self.revision:
            return []
        batch, done = _kernel.Batch(), 0
        query = f"SELECT id, {self._side}, previous, next, key FROM unit WHERE id > ? ORDER BY id"
        rows = view.execute(query, (self.revision.last_id,))
        try:
            while page := rows.fetchmany(PAGE_ROWS):
                progress("indexing", done, now.added - self.revision.added)
                ids, texts, *parts = zip(*page, strict=True)
                contexts = [row[2:] for row in page] if _any_given(parts) else []
                self.kernel.stage(batch, ids, texts, contexts)
                done += len(page)
        except TypeError:
            raise BadRecordError from None
        finally:
            rows.close()
        gone: set[int] = set()
        if now.removed != self.revision.removed and len(self.kernel):
            gone = set(self.kernel.ids())
            gone.difference_update(row[0] for row in view.execute("SELECT id FROM unit"))
        self.kernel.commit(batch, list(gone))
        self.revision = now
        return list(gone)


def _any_given(columns: list[tuple[str | None, ...]]) -> bool:
    return any(column.count(None) < len(column) for column in columns)
