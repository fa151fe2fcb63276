"""A small typed client for the daemon."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from paramatch.matches import Finding, Fragment, Hit, Match, MatchOptions, Side, Term
from paramatch.progress import Progress, silent
from paramatch.system.connection import DaemonConnection
from paramatch.units import Unit

if TYPE_CHECKING:
    from pydantic import TypeAdapter

    from paramatch.completion import Completion
    from paramatch.memory import ImportResult, MemoryInfo

AnyPath = str | PathLike[str]
Result = TypeVar("Result")


class Client(DaemonConnection):
    """`call` reaches every method. Those below take and return the engine's own records."""

    def open(self, name: str, source_lang: str, target_lang: str, **settings: Any) -> "MemoryInfo":
        from paramatch.memory import MemoryInfo

        params = {"name": name, "source_lang": source_lang, "target_lang": target_lang}
        return _typed(MemoryInfo, self.call("memory.open", {**params, "settings": settings}))

    def memories(self) -> "list[MemoryInfo]":
        from paramatch.memory import MemoryInfo

        return _typed(list[MemoryInfo], self.call("memory.list")["memories"])

    def add(self, memory: str, units: Iterable[Unit]) -> list[int]:
        return list(self.call("memory.add", {"memory": memory, "units": list(units)})["ids"])

    def remove(self, memory: str, ids: Iterable[int]) -> int:
        return int(self.call("memory.remove", {"memory": memory, "ids": list(ids)})["removed"])

    def replace(self, memory: str, unit_id: int, unit: Unit) -> int:
        params = {"memory": memory, "id": unit_id, "unit": unit}
        return int(self.call("memory.replace", params)["id"])

    def import_file(
        self, memory: str, path: AnyPath, progress: Progress = silent
    ) -> "ImportResult":
        from paramatch.memory import ImportResult

        params = {"memory": memory, "path": Path(path).absolute()}
        return _typed(ImportResult, self.call("memory.import", params, progress))

    def export(self, memory: str, path: AnyPath, progress: Progress = silent) -> int:
        params = {"memory": memory, "path": Path(path).absolute()}
        return int(self.call("memory.export", params, progress)["units"])

    def match(
        self, memories: Sequence[str], text: str, options: MatchOptions | None = None
    ) -> list[Match]:
        params = {"memories": memories, "text": text, **(asdict(options) if options else {})}
        return _typed(list[Match], self.call("match", params)["matches"])

    def concordance(
        self,
        memories: Sequence[str],
        text: str,
        side: Side = "source",
        limit: int = 50,
        loose: bool = False,
    ) -> list[Hit]:
        params = {"memories": memories, "text": text, "side": side, "limit": limit, "loose": loose}
        return _typed(list[Hit], self.call("concordance", params)["hits"])

    def check(
        self,
        memories: Sequence[str],
        source: str,
        target: str,
        glossary: Sequence[Term] = (),
        job: str | None = None,
    ) -> list[Finding]:
        params = {"memories": memories, "source": source, "target": target, "glossary": glossary}
        return _typed(list[Finding], self.call("check", {**params, "job": job})["findings"])

    def complete(
        self,
        memories: Sequence[str],
        text: str,
        prefix: str,
        limit: int = 3,
        glossary: Sequence[Term] = (),
        job: str | None = None,
    ) -> "list[Completion]":
        from paramatch.completion import Completion

        params = {"memories": memories, "text": text, "prefix": prefix, "limit": limit}
        result = self.call("complete", {**params, "glossary": glossary, "job": job})
        return _typed(list[Completion], result["completions"])

    def fragments(
        self, memories: Sequence[str], text: str, limit: int = 10, job: str | None = None
    ) -> list[Fragment]:
        params = {"memories": memories, "text": text, "limit": limit, "job": job}
        return _typed(list[Fragment], self.call("fragments", params)["fragments"])


def _typed(kind: type[Result], value: Any) -> Result:
    return cast(Result, _adapter(cast(Any, kind)).validate_python(value))


@cache
def _adapter(kind: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
