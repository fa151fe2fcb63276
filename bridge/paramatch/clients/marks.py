"""Which project a folder holds. Its path is not enough, since another may take its place."""

import secrets
import uuid
from pathlib import Path

from paramatch.atomic import replacing
from paramatch.clients.register import Record, Register
from paramatch.errors import FileError
from paramatch.jobs.omegat_project import Project

_LONGEST_MARK = 100


def find_record(register: Register, project: Project) -> Record:
    """The project's record. If it has none, the one it would get, without an id."""
    folder = project.folder.resolve()
    mark, languages = read_mark(folder), (project.source_lang, project.target_lang)
    for record in register.records(mark):
        if Path(record.folder) == folder and (record.source_lang, record.target_lang) == languages:
            return record
    return Record("", mark, str(folder), folder.name, *languages, former_mark=mark)


def enter(register: Register, record: Record, *, keep_mark: bool = False) -> None:
    """Save a new record. A copy takes a mark of its own, so the next copy is not taken for it."""
    is_known = any(other.folder == record.folder for other in register.records(record.mark))
    if not record.mark or not (keep_mark or is_known):
        record.mark = _write_mark(Path(record.folder)) or record.mark
    record.id = record.lineage = secrets.token_hex(8)
    register.add(record)


def find_original(register: Register, record: Record) -> Record | None:
    """The project that this one was moved or copied from."""
    languages = record.source_lang, record.target_lang
    for other in register.records(record.former_mark) if record.former_mark else ():
        if other.folder != record.folder and (other.source_lang, other.target_lang) == languages:
            return other
    return None


def has_left(record: Record) -> bool:
    """Whether the project is no longer in the folder where it was."""
    return read_mark(Path(record.folder)) != record.mark


def read_mark(folder: Path) -> str:
    try:
        with _path(folder).open("rb") as file:
            return file.read(_LONGEST_MARK).strip().decode(errors="replace")
    except OSError:
        return ""


def _write_mark(folder: Path) -> str:
    """Nothing, if the folder is read-only."""
    try:
        _path(folder).parent.mkdir(exist_ok=True)
        with replacing(_path(folder)) as file:
            file.write(f"{uuid.uuid4()}\n".encode())
    except (OSError, FileError):
        return ""
    return read_mark(folder)


def _path(folder: Path) -> Path:
    return folder / "omegat" / "paramatch.id"
