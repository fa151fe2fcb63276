"""The daemon's settings: one TOML file in the data folder, which need not exist."""

import re
import threading
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from paramatch.atomic import replacing
from paramatch.errors import FileError, InvalidValueError
from paramatch.formats.streams import open_file, read_lines
from paramatch.memory import BackupPolicy
from paramatch.progress import silent
from paramatch.service.parameters import accepting
from paramatch.service.values import Name, Strict, checked

if TYPE_CHECKING:
    GivenPolicy = BackupPolicy
else:
    GivenPolicy = accepting(BackupPolicy)

_writing = threading.Lock()


def _secret(secret: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", secret):
        raise ValueError("should be 16 or more plain letters, digits, - or _")
    return secret


class TmserverSettings(Strict):
    enabled: bool = False
    secret: Annotated[str, AfterValidator(_secret)] = ""
    memories: list[Name] = Field(default_factory=list)
    paraphrases: bool = False

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.enabled and not (self.secret and self.memories):
            raise ValueError("needs a secret, and the list of memories that it may answer from")
        return self


class DaemonSettings(Strict):
    port: Annotated[int, Field(ge=0, le=65535)] = 0
    learn: bool = True
    ram_mb: Annotated[int, Field(ge=1)] = 2048
    backups: GivenPolicy = BackupPolicy()
    tmserver: TmserverSettings = TmserverSettings()


def settings_path(home: Path) -> Path:
    return home / "settings.toml"


def read_settings(home: Path) -> DaemonSettings:
    path = settings_path(home)
    try:
        return checked(DaemonSettings, tomllib.loads(_text_of(path)))
    except (tomllib.TOMLDecodeError, InvalidValueError) as error:
        raise FileError(path, str(error)) from None
    except RecursionError:
        raise FileError(path, "is nested too deeply") from None


def change_backup_policy(home: Path, changes: dict[str, Any]) -> BackupPolicy:
    """The rest of the file stays as its owner wrote it."""
    import tomlkit

    path = settings_path(home)
    with _writing:
        policy = replace(read_settings(home).backups, **changes)
        if changes:
            document = tomlkit.parse(_text_of(path))
            table = document.setdefault("backups", {})
            for name, value in changes.items():
                if value is None:
                    table.pop(name, None)
                else:
                    table[name] = value
            with replacing(path) as file:
                file.write(document.as_string().encode())
    return policy


def _text_of(path: Path) -> str:
    if not path.exists():
        return ""
    with open_file(path, silent) as stream:
        return "".join(line.rstrip("\r\n") + "\n" for line in read_lines(stream, str(path)))
