"""What a method works with. There is no socket here, so commands use it too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from paramatch.clients import Projects
from paramatch.errors import InvalidValueError
from paramatch.memory import Library, Memory
from paramatch.memory.upkeep import Activity, Upkeep
from paramatch.progress import Progress, silent

RequestId = str | int | float | None


@dataclass(slots=True)
class Service:
    home: Path
    library: Library
    activity: Callable[[], list[Activity]] = list
    stop: Callable[[], None] = field(default=lambda: None)
    upkeep: Upkeep | None = None
    """Only the daemon works in the background."""
    warnings: list[str] = field(default_factory=list)
    projects: Projects = field(init=False)

    def __post_init__(self) -> None:
        self.projects = Projects(self.library)
        if self.upkeep:
            self.upkeep.after_backups = self.projects.back_up


class SearchCall:
    """One request, as a search sees it: its memories may be files that no library holds."""

    def __init__(self, find: Callable[[str], Memory], progress: Progress = silent) -> None:
        self._find = find
        self._progress = progress

    def begin(self, subject: str) -> None:
        """Raises if the call was cancelled while it waited. `subject` is what it works on."""

    def progress(self, stage: str, done: int, total: int) -> None:
        self._progress(stage, done, total)

    def memories(
        self, names: Sequence[str], languages: tuple[str, str] | None = None
    ) -> list[Memory]:
        """With none, the glossary and the source itself still help, if the languages are known."""
        if names:
            return list(dict.fromkeys(map(self.loaded, names)))
        if languages is None:
            raise InvalidValueError("memories", "should name at least one memory")
        return [_empty_memory(*languages)]

    def loaded(self, name: str) -> Memory:
        memory = self._find(name)
        if not memory.loaded:
            self.load(memory)
        return memory

    def load(self, memory: Memory) -> None:
        memory.load(self.progress)


class Call(SearchCall):
    """One request's view of the service."""

    def __init__(self, service: Service, progress: Progress = silent) -> None:
        super().__init__(service.library.get, progress)
        self.service = service
        self.library = service.library
        self.projects = service.projects

    def cancel(self, request_id: RequestId) -> bool:
        """Ask another call of the same client to stop, and say whether there was one."""
        return False


@lru_cache(maxsize=4)
def _empty_memory(source_lang: str, target_lang: str) -> Memory:
    return Memory.temporary(source_lang, target_lang, name="none")
