"""Daily copies of the register, which lie beside the backups of the memories."""

import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from paramatch.atomic import drafting
from paramatch.clients.kinds import names_by_id
from paramatch.clients.register import Record, Register
from paramatch.errors import FileError, StorageError
from paramatch.memory import BackupPolicy, Library
from paramatch.memory.generations import DAY_SECONDS

_TIME = "%Y-%m-%dT%H%M%SZ"
_ENDING = ".projects"


def backups_in(root: Path) -> list[Path]:
    """The newest first. One from the future was made by a wrong clock, and comes last."""
    made = {path: when for path in root.glob(f"*{_ENDING}") if (when := _made(path))}
    return sorted(made, key=lambda path: (made[path] <= time.time(), made[path]), reverse=True)


def back_up(library: Library, register: Register, policy: BackupPolicy) -> None:
    """If one is due. A damaged register is not copied, so the good backups stay."""
    root = policy.place(library.home)
    earlier = backups_in(root)
    newest = _made(earlier[0]) if earlier else 0
    if not register.path.exists():
        return
    is_recent = time.time() - newest < DAY_SECONDS or register.path.stat().st_mtime < newest
    if is_recent and newest <= time.time():
        return
    register.verify()
    path = root / f"{datetime.now(UTC).strftime(_TIME)}{_ENDING}"
    root.mkdir(mode=0o700, exist_ok=True)
    with library.writing(path), drafting(path, private=True) as draft:
        register.copy_to(draft, names_by_id(library))
        Register(draft).verify()
    for surplus in backups_in(root)[policy.generations :]:
        surplus.unlink()


def newest_whole(root: Path) -> Path | None:
    for path in backups_in(root):
        with suppress(FileError):
            _opened(path)
            return path
    return None


def restore(library: Library, register: Register, path: Path) -> int:
    """Add the projects that the register lacks, and return their number."""
    backup, names = _opened(path)
    present = names_by_id(library)
    by_name = {name: one for one, name in present.items()}
    # A memory that was itself restored has another id.
    new_ids = {
        one: by_name[name] for one, name in names.items() if one not in present and name in by_name
    }
    known = register.records()
    ids, places = {one.id for one in known}, set(map(_place, known))
    missing = [one for one in backup.records() if one.id not in ids and _place(one) not in places]
    for record in missing:
        # A restored memory may lack the last translations. So they are all sent to it again.
        if (record.client or record.own) not in new_ids:
            register.set_confirmed(record, dict(backup.confirmed(record)))
        register.add(_renumbered(record, new_ids))
    for owner in {one.id for one in missing} | (names.keys() & present.keys()) | new_ids.keys():
        register.add_choices(
            new_ids.get(owner, owner), backup.blocked(owner), backup.dismissed(owner)
        )
    return len(missing)


def _opened(path: Path) -> tuple[Register, dict[str, str]]:
    if not path.is_file():
        raise FileError(path, "there is no such file")
    backup = Register(path, read_only=True)
    try:
        backup.verify()
        return backup, backup.memory_names()
    except StorageError:
        raise FileError(path, "is damaged, or is no backup of projects") from None


def _made(path: Path) -> float:
    try:
        return datetime.strptime(path.stem, _TIME).replace(tzinfo=UTC).timestamp()
    except ValueError:
        return 0


def _place(record: Record) -> tuple[str, ...]:
    return record.folder, record.source_lang, record.target_lang


def _renumbered(record: Record, new_ids: dict[str, str]) -> Record:
    return replace(
        record,
        client=new_ids.get(record.client or "", record.client),
        own=new_ids.get(record.own or "", record.own),
        references=[new_ids.get(one, one) for one in record.references],
        tm={penalty: new_ids.get(one, one) for penalty, one in record.tm.items()},
    )
