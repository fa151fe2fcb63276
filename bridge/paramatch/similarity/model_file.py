"""A trained model on disk: a JSON header and numeric arrays. Reading one runs none of it."""

import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paramatch.atomic import replacing
from paramatch.formats.streams import check_archive, file_errors

FORMAT = 1


@dataclass(frozen=True)
class ModelFile:
    """What is wrong with its content is a ValueError, KeyError or TypeError."""

    header: Mapping[str, Any]
    arrays: Mapping[str, NDArray[Any]]

    def save(self, path: Path) -> None:
        header = json.dumps({"format": FORMAT, **self.header}).encode()
        content: dict[str, Any] = {"header": np.frombuffer(header, np.uint8), **self.arrays}
        with replacing(path) as file:
            np.savez_compressed(file, **content)

    @classmethod
    def read(cls, path: Path) -> "ModelFile":
        with file_errors(path), zipfile.ZipFile(path) as archive:
            check_archive(str(path), archive)
            arrays = {
                Path(name).stem: np.lib.format.read_array(archive.open(name), allow_pickle=False)
                for name in archive.namelist()
            }
        header = json.loads(arrays.pop("header").tobytes())
        if header["format"] != FORMAT:
            raise ValueError("it is from another version of paramatch")
        return cls(header, arrays)

    def array(self, name: str, kind: str, *shape: int | None) -> NDArray[Any]:
        """`kind` is NumPy's letter for the type. None in `shape` stands for any length."""
        array = self.arrays[name]
        fits = array.ndim == len(shape) and all(
            wanted in (None, length) for wanted, length in zip(shape, array.shape, strict=True)
        )
        if array.dtype.kind != kind or not fits or not np.isfinite(array).all():
            raise ValueError(f"its {name} are not of the right form")
        return array

    def strings(self, name: str) -> list[str]:
        value = self.header[name]
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise ValueError(f"its {name} are not a list of names")
        return value
