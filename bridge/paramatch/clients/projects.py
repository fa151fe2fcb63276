"""The projects of a library, each known by its folder. All may be called from any thread."""

import logging
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from paramatch.clients import attaching, backups, confirming, kinds, marks
from paramatch.clients.confirming import TranslatedSegment
from paramatch.clients.register import FILE, Record, Register
from paramatch.clients.views import Project, view
from paramatch.errors import (
    DamagedError,
    InvalidValueError,
    LimitError,
    ParamatchError,
    StorageError,
    UnknownMemoryError,
)
from paramatch.jobs.omegat_project import open_project
from paramatch.matches import Term
from paramatch.memory import BackupPolicy, FollowResult, Library, Memory
from paramatch.progress import Progress, silent

AnyPath = str | PathLike[str]

_log = logging.getLogger(__name__)

MAX_BLOCKED = 10_000
_SETTLE_SECONDS = 0.01


@dataclass(frozen=True, slots=True)
class Former:
    """What the plugin of paramatch 0.1 knew of a project."""

    id: str
    """The digest at the end of its memories' names."""
    attached: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Restored:
    projects: int
    path: str | None
    """Of the backup, if there was one."""


class Projects:
    """A project's lock is taken first, then `_entering`. Following `tm` has a lock of its own."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.register = Register(library.home / FILE)
        self._entering = threading.RLock()
        self._locks: defaultdict[tuple[Path, str], threading.Lock] = defaultdict(threading.Lock)

    def open(self, folder: AnyPath, former: Former | None = None) -> Project:
        """Leaves nothing behind, unless there is something of `former` to take over."""
        warnings = self._take_over(folder, former) if former else []
        return self._view(self.record(folder), warnings)

    def refresh(self, folder: AnyPath, progress: Progress = silent) -> Project:
        """Follow the files in `tm`, with a memory for each penalty."""
        with self._locked(folder, "tm"):
            files = {str(at): paths for at, paths in open_project(Path(folder)).tm_files().items()}
            record = self._entered(folder) if files else self.record(folder)
            warnings = []
            for penalty in sorted(files.keys() | record.tm.keys()):
                if penalty not in record.tm:
                    with self._entering:
                        made = kinds.create_own(self.library, record, int(penalty))
                    self.register.update(record, tm={**record.tm, penalty: made})
                try:
                    # Emptied and not deleted, so that its choices hold when files come back.
                    memory = self.library.get(record.tm[penalty])
                    warnings += _follow(memory, files.get(penalty, []), progress).warnings
                except StorageError as error:
                    warnings.append(str(error))
        return self._view(self.record(folder), warnings)

    def close(self, folder: AnyPath) -> None:
        """Give back the RAM of the project's own memories, and stop watching its folder."""
        record = self.record(folder)
        for memory_id in filter(None, [record.own, *record.tm.values()]):
            self.library.release(memory_id)

    def attach(
        self,
        folder: AnyPath,
        client: str | None = None,
        references: Sequence[str] | None = None,
        accept_offer: bool = False,
    ) -> Project:
        """An empty `client` is nobody, and None leaves it as it is."""
        with self._locked(folder):
            record = self.record(folder)
            if accept_offer:
                if (offer := self._view(record).offer) is None:
                    raise InvalidValueError("accept_offer", "this project has none to take over")
                client = offer.client if client is None else client
                references = offer.references if references is None else references
            memories = [self.library.get(name) for name in references or ()]
            for memory in memories:
                kinds.check_reference(record, memory)
            client_id = record.client if client is None else None
            if client and client.strip():
                with self._entering:
                    client_id = kinds.open_client(self.library, record, client, self.labels())
            record = self._entered(folder)
            ids = None if references is None else [memory.info().id for memory in memories]
            warnings = attaching.attach(self.library, self.register, record, client_id, ids)
        return self._view(record, warnings)

    def confirm(
        self, folder: AnyPath, translations: Sequence[TranslatedSegment], whole: bool = False
    ) -> Project:
        """`whole` says that the project has no other translations."""
        with self._locked(folder):
            record = self.record(folder)
            if not (record.client or record.own or all(one.is_empty for one in translations)):
                record = self._entered(folder)
                self._clear_confirmed(record)
                with self._entering:
                    own = kinds.create_own(self.library, record)
                self.register.update(record, own=own, client=None, asked=record.asked)
            warnings = []
            if holder := record.client or record.own:
                memory = self.library.get(holder)
                warnings = confirming.confirm(
                    self.register, record, memory, translations, whole=whole
                )
        return self._view(record, warnings)

    def block(self, folder: AnyPath, wording: Term, blocked: bool = True) -> Project:
        """Keep repairs from a wording, in every project of this client."""
        if not (wording.source + wording.target).strip():
            raise InvalidValueError("source", "is empty, and so is the target")
        record = self._entered(folder)
        if blocked and len(self.register.blocked(record.owner)) >= MAX_BLOCKED:
            raise LimitError(f"the limit is {MAX_BLOCKED:,} blocked wordings for one client")
        self.register.set_blocked(record.owner, wording, blocked)
        return self._view(record)

    def dismiss(self, folder: AnyPath, key: str, dismissed: bool = True) -> None:
        """Show a finding no more, in any project of this client."""
        self.register.set_dismissed(self._entered(folder).owner, key, dismissed)

    def count_keys(self, folder: AnyPath, keys: int) -> Project:
        with self._locked(folder):
            record = self._entered(folder) if keys else self.record(folder)
            if keys:
                self.register.update(record, keys_saved=max(0, record.keys_saved + keys))
        return self._view(record)

    def forget(self, folder: AnyPath) -> int:
        """Drop all that is known of a folder, which need not exist any more."""
        with self._locked(folder), self._locked(folder, "tm"):
            resolved = Path(folder).resolve()
            records = [one for one in self.register.records() if Path(one.folder) == resolved]
            for record in records:
                attaching.forget(self.library, self.register, record)
        return len(records)

    def back_up(self, policy: BackupPolicy) -> None:
        """A missing drive is shown by the memories, and a damaged register by the projects."""
        try:
            backups.back_up(self.library, self.register, policy)
        except (ParamatchError, OSError) as error:
            _log.warning("the projects were not backed up: %s", error)

    def restore(self, policy: BackupPolicy, path: AnyPath | None = None) -> Restored:
        """From a backup, by default the newest that is whole. What is known now stays."""
        backup = Path(path) if path else backups.newest_whole(policy.place(self.library.home))
        with self._entering:
            try:
                self.register.verify()
            except DamagedError:
                self.register.set_aside()
            if backup is None:
                return Restored(0, None)
            return Restored(backups.restore(self.library, self.register, backup), str(backup))

    def labels(self) -> dict[str, kinds.Label]:
        """Damage to the register is reported by the projects, and hides no memory."""
        try:
            records = self.register.records()
        except StorageError:
            records = []
        return kinds.labels(self.library, records)

    def record(self, folder: AnyPath) -> Record:
        """Less the memories that have been deleted. Without its client, it asks again."""
        record = marks.find_record(self.register, open_project(Path(folder)))
        present = kinds.names_by_id(self.library)
        if record.client and record.client not in present:
            record.client, record.asked = None, False
        record.own = record.own if record.own in present else None
        record.references = [one for one in record.references if one in present]
        record.tm = {penalty: one for penalty, one in record.tm.items() if one in present}
        return record

    def _entered(self, folder: AnyPath) -> Record:
        with self._entering:
            record = self.record(folder)
            if not record.id:
                marks.enter(self.register, record)
            return record

    def _clear_confirmed(self, record: Record) -> None:
        """The memory that held them is gone."""
        self.register.set_confirmed(record, dict.fromkeys(self.register.confirmed(record)))

    def _take_over(self, folder: AnyPath, former: Former) -> list[str]:
        with self._entering:
            record, warnings = self.record(folder), []
            if record.id:
                return []
            for memory_id, name in kinds.names_by_id(self.library).items():
                if (parts := kinds.former_name(name)) and parts.project_id == former.id:
                    if parts.penalty is None:
                        record.own = memory_id
                    else:
                        record.tm[str(parts.penalty)] = memory_id
            for name in former.attached:
                try:
                    # One that is damaged stays attached, though it cannot be opened.
                    listed = self.library.catalog.look_up(name)
                    record.references.append((listed or self.library.find(name).info()).id)
                except UnknownMemoryError:
                    warnings.append(f"The memory {name!r} was attached, and is no longer there")
            if record.own or record.tm or record.references:
                marks.enter(self.register, record, keep_mark=True)
            return warnings

    def _view(self, record: Record, warnings: Sequence[str] = ()) -> Project:
        project = view(self.library, self.register, record)
        project.warnings += warnings
        return project

    @contextmanager
    def _locked(self, folder: AnyPath, part: str = "") -> Iterator[None]:
        with self._entering:
            lock = self._locks[Path(folder).resolve(), part]
        with lock:
            yield


def _follow(memory: Memory, files: list[Path], progress: Progress) -> FollowResult:
    """An editor asks every few seconds. That must not put off learning, or reread a broken file."""
    if memory.store.following() == [str(file.absolute()) for file in files]:
        return memory.refresh(progress, _SETTLE_SECONDS)
    return memory.follow(files, progress)


def attached_memories(library: Library, folder: AnyPath) -> list[str]:
    """What the editor searches besides the project's own translations and its `tm` folder."""
    project = Projects(library).open(folder)
    return [project.client, *project.references] if project.client else project.references
