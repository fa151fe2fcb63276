"""Where resources are looked for when the user names none."""

from pathlib import Path

from paramatch.languages import primary
from paramatch.metrics.base import Setup
from paramatch.system.home import home

_SYSTEM_WORDNET = Path("/usr/share/wordnet")


def resource_folder() -> Path:
    return home() / "resources"


def wordnet_folder(setup: Setup) -> Path | None:
    if setup.wordnet:
        return Path(setup.wordnet)
    folders = resource_folder() / "wordnet", _SYSTEM_WORDNET
    return next((folder for folder in folders if (folder / "index.noun").is_file()), None)


def paraphrase_tables(setup: Setup) -> tuple[str, ...]:
    if setup.paraphrases is not None:
        return setup.paraphrases
    found = resource_folder().glob(f"paraphrase-{primary(setup.language)}.*")
    return tuple(sorted(map(str, found)))


def function_word_file(setup: Setup) -> Path | None:
    path = resource_folder() / f"function-{primary(setup.language)}.txt"
    return path if path.is_file() else None
