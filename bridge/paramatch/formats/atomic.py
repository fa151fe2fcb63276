"""Replaces a file whole, or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from paramatch.errors import FileError
from paramatch.formats.streams import file_errors


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    with file_errors(path):
        final = path.resolve()
        if final.exists() and not final.is_file():
            raise FileError(path, "is a folder or a device, not a file")
        draft = final.with_name(f".{secrets.token_hex(8)}.part")
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # a new file, or a disk with no permissions
                    shutil.copymode(final, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)
