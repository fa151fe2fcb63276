"""The daemon's settings: one TOML file in the data folder, which need not exist."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from paramatch.errors import FileError, InvalidValueError
from paramatch.formats.streams import open_file, read_lines
from paramatch.progress import silent
from paramatch.service.values import Name, Strict, checked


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
    tmserver: TmserverSettings = TmserverSettings()


def settings_path(home: Path) -> Path:
    return home / "settings.toml"


def read_settings(home: Path) -> DaemonSettings:
    path = settings_path(home)
    if not path.exists():
        return DaemonSettings()
    with open_file(path, silent) as stream:
        text = "\n".join(line.rstrip("\r\n") for line in read_lines(stream, str(path)))
    try:
        return checked(DaemonSettings, tomllib.loads(text))
    except (tomllib.TOMLDecodeError, InvalidValueError) as error:
        raise FileError(path, str(error)) from None
    except RecursionError:
        raise FileError(path, "is nested too deeply") from None
