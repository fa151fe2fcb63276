"""What `analyse` and `pretranslate` share: the job's files, and the memories to ask."""

import argparse
from itertools import chain
from pathlib import Path

from paramatch.cli.common import (
    add_memory_arguments,
    chosen_settings,
    expanded,
    files_in,
    open_memories,
    warn,
)
from paramatch.clients import attached_memories
from paramatch.errors import FileError, InvalidValueError, LimitError
from paramatch.formats.streams import inner_suffix
from paramatch.jobs import Document, omegat_project, read_document
from paramatch.jobs.documents import SUFFIXES
from paramatch.jobs.omegat_program import ask_omegat
from paramatch.jobs.omegat_project import Project
from paramatch.jobs.omegat_segments import read_sources
from paramatch.memory import Library, Memory
from paramatch.progress import Progress
from paramatch.system.home import home


def add_job_arguments(parser: argparse.ArgumentParser, files_help: str) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=files_help)
    parser.add_argument(
        "--omegat",
        type=Path,
        metavar="PROGRAM",
        help="OmegaT's program, folder or jar, to cut a project into segments exactly as it does",
    )
    parser.add_argument(
        "--config-dir",
        type=Path,
        metavar="FOLDER",
        help="with --omegat: its configuration folder, if that is not the usual one",
    )
    add_memory_arguments(parser)


def read_job(args: argparse.Namespace) -> tuple[list[Document], Project | None]:
    """Languages that were not given are taken from the project or the files."""
    paths = list(dict.fromkeys(expanded(args.files)))
    project = None
    if args.config_dir and not args.omegat:
        raise InvalidValueError("--config-dir", "goes with --omegat")
    if any(map(omegat_project.is_project, paths)):
        if len(paths) > 1:
            raise InvalidValueError("FILE", "name an OmegaT project on its own")
        project = omegat_project.open_project(paths[0])
        if args.omegat:
            config_folder = args.config_dir and args.config_dir.expanduser()
            documents = [ask_omegat(project, args.omegat.expanduser(), config_folder)]
        else:
            documents = read_sources(project)
    elif args.omegat:
        raise InvalidValueError("--omegat", "is for the folder of an OmegaT project")
    else:
        stored_source, stored_target = _languages_of_stored(args.memory)
        source_lang, target_lang = (
            args.source_lang or stored_source,
            args.target_lang or stored_target,
        )
        documents = [
            read_document(file, source_lang, target_lang=target_lang)
            for path in paths
            for file in _files(path)
        ]
    stating = [project] if project else documents
    args.source_lang = args.source_lang or _first([one.source_lang for one in stating])
    args.target_lang = args.target_lang or _first([one.target_lang for one in stating])
    for document in documents:
        for warning in document.warnings:
            warn(warning)
    return documents, project


def job_memories(
    args: argparse.Namespace, project: Project | None, progress: Progress
) -> list[Memory]:
    """Those that were named, and those that the editor searches for a project."""
    memories = open_memories(args, progress) if args.tm or args.memory or not project else []
    if args.tm:
        memories[-1].name = ", ".join(path.name for path in args.tm)
    if project is None:
        return memories
    library = args.resources.enter_context(Library(home(), read_only=True))
    for name in attached_memories(library, project.folder):
        if name not in args.memory:
            memories.append(library.get(name))
            memories[-1].load(progress)
    settings = chosen_settings(args)
    for penalty, paths in (project.memory_files() or {0: []}).items():
        memory = Memory.temporary(
            project.source_lang,
            project.target_lang,
            name=f"project, penalty {penalty}" if penalty else "project",
            **settings | {"penalty": min(penalty + settings.get("penalty", 0), 100)},
        )
        memories.append(args.resources.enter_context(memory))
        for path in paths:
            try:
                warnings = memory.import_file(path, progress=progress).warnings
            except (FileError, LimitError) as error:
                if path == project.saved_translations:
                    raise
                warnings = [f"left out, as the editor leaves it out: {error}"]
            for warning in warnings:
                warn(warning)
        if args.learn:
            memory.learn(progress)
    warn(f"the project's memories: {', '.join(memory.name for memory in memories)}")
    return memories


def check_outputs(
    args: argparse.Namespace,
    outputs: list[Path | None],
    documents: list[Document],
    project: Project | None,
) -> None:
    """Before the work begins, and so that a slip of the hand costs no job or memory."""
    inputs = [*files_in(args.tm), *(document.path for document in documents)]
    if project:
        inputs += chain(project.source_files(), *project.memory_files().values())
    taken = {path.resolve() for path in inputs}
    for output in filter(None, outputs):
        if output.resolve() in taken:
            raise FileError(output, "is already a file of this job; choose another name")
        taken.add(output.resolve())
        if not output.resolve().parent.is_dir():
            raise FileError(output, "cannot be written: its folder does not exist")


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = []
    for file in omegat_project.files_below(path):
        if inner_suffix(file) in SUFFIXES:
            found.append(file)
        else:
            warn(f"{file}: left out, as its format cannot be read")
    if not found:
        raise FileError(path, "this folder holds no file to translate")
    return found


def _languages_of_stored(names: list[str]) -> tuple[str | None, str | None]:
    if not names:
        return None, None
    with Library(home(), read_only=True) as library:
        memory = library.get(names[0])
        return memory.source_lang, memory.target_lang


def _first(codes: list[str | None]) -> str | None:
    return next(filter(None, codes), None)
