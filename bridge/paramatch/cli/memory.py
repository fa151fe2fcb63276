"""`paramatch memory`: the stored memories, whether or not the daemon is running."""

import argparse
from pathlib import Path

from paramatch.cli import common, memory_units
from paramatch.cli.access import Ask
from paramatch.cli.actions import Actions, Json, is_agreed, run_action
from paramatch.cli.common import absolute, count, say
from paramatch.cli.display import print_table
from paramatch.errors import (
    FileError,
    InvalidValueError,
    LimitError,
    ParamatchError,
    UnknownMemoryError,
)


def configure(parser: argparse.ArgumentParser) -> None:
    subject = {"dest": "name", "metavar": "NAME", "help": "the memory's name"}
    actions = Actions(parser, _list, "list the memories", **subject)
    action = actions.add
    action("show", _show, "show a memory's settings, followed files and warnings", json=True)
    create = action("create", _create, "make an empty memory")
    settings = action("set", _set, "change a memory's settings")
    importing = action("import", _import, "add the units of files and folders")
    follow = action("follow", _follow, "keep up with files and folders as they change")
    unfollow = action("unfollow", _unfollow, "cease to follow them, and drop their units")
    export = action("export", _export, "write the units as TMX, TSV, CSV or xlsx")
    backup = action("backup", _backup, "copy the whole memory to one file")
    restore = action("restore", _restore, "make a new memory from a backup")
    rename = action("rename", _rename, "give a memory another name")
    merge = action("merge", _merge, "add a memory's units to another")
    delete = action(
        "delete", _delete, "delete a memory and all that was learned from it", asks=True
    )
    action("learn", _learn, "learn paraphrases and repairs from a memory now")

    for each in (importing, follow, unfollow):
        each.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file or folder")
    for each in (create, importing, follow):
        for side, example in (("source", "en"), ("target", "pt-BR")):
            summary = f"such as {example}; needed if the memory is new"
            each.add_argument(f"--{side}-lang", metavar="CODE", help=summary)
    for each in (create, settings):
        each.late = common.add_settings_arguments
    for each in (export, backup, restore):
        each.add_argument("file", metavar="FILE")
    for each in (export, backup):
        each.add_argument("--force", action="store_true", help="replace FILE if it exists")
    importing.add_argument(
        "--target-file", metavar="FILE", help="the translation of PATH, line for line"
    )
    rename.add_argument("new_name", metavar="NEW_NAME")
    merge.add_argument("into", metavar="INTO", help="the memory that takes the units")
    delete.add_argument("--keep-backups", action="store_true", help="keep its automatic backups")
    memory_units.add_actions(actions)


run = run_action


def show_memories(memories: list[Json]) -> None:
    if not memories:
        return say("There are no memories yet; `paramatch memory import --help` shows how.")
    print_table(
        ["Memory", "Languages", "Units", "Follows"],
        [
            [
                _shown_name(m),
                f"{m['source_lang'] or '?'} → {m['target_lang'] or '?'}",
                m["units"] if m["source_lang"] else "?",  # its store cannot be read
                len(m["following"]),
            ]
            for m in memories
        ],
    )
    for memory in memories:
        for warning in memory["warnings"]:
            common.warn(f"{memory['name']}: {warning}")
    return None


def _shown_name(memory: Json) -> str:
    if memory["title"] != memory["name"]:
        return f"{memory['title']}: {memory['name']}"
    return f"{memory['name']} (a client's)" if memory["kind"] == "client" else str(memory["name"])


def _list(ask: Ask, args: argparse.Namespace) -> None:
    result = ask("memory.list", {})
    return common.print_json(result) if args.json else show_memories(result["memories"])


def _show(ask: Ask, args: argparse.Namespace) -> None:
    memory = _find(ask, args.name)
    if args.json:
        return common.print_json(memory)
    show_memories([memory])
    say("")
    for name, value in {**memory["settings"], "following": memory["following"]}.items():
        shown = ", ".join(value) if isinstance(value, list) else str(value).lower()
        say(f"{name}: {shown or 'none'}")
    return say(f"learned from: {count(memory['learned_units'] or 0, 'unit')}")


def _create(ask: Ask, args: argparse.Namespace) -> None:
    is_new = _open(ask, args, common.chosen_settings(args))
    say(f"Created {args.name}." if is_new else f"{args.name} exists already.")


def _set(ask: Ask, args: argparse.Namespace) -> None:
    memory = _find(ask, args.name)
    params = {key: memory[key] for key in ("name", "source_lang", "target_lang")}
    ask("memory.open", params | common.chosen_settings(args))
    _show(ask, args)


def _import(ask: Ask, args: argparse.Namespace) -> None:
    files = common.files_in(args.paths)
    if args.target_file and len(files) > 1:
        raise InvalidValueError("--target-file", "goes with one source file")
    target_path = args.target_file and absolute(args.target_file)
    is_new, failures = _open(ask, args, {}), []
    for file in files:
        params = {"memory": args.name, "path": absolute(file), "target_path": target_path}
        try:
            result = ask("memory.import", params)
        except (FileError, LimitError) as error:  # one damaged file need not keep out the rest
            failures.append(error)
            continue
        say(
            f"{file}: {count(result['added'], 'unit')} added, "
            f"{result['duplicates']:,} already there, {result['skipped']:,} skipped."
        )
        _warn(result)
    if is_new and len(failures) == len(files):
        ask("memory.delete", {"memory": args.name})
    if failures and len(files) == 1:
        raise failures[0]
    if failures:
        for failure in failures:
            common.warn(str(failure))
        raise ParamatchError(f"{len(failures)} of {len(files)} files were not imported")


def _follow(ask: Ask, args: argparse.Namespace) -> None:
    args.paths = common.expanded(args.paths)
    for path in args.paths:
        if not path.exists():
            raise FileError(path, "there is no such file or folder")
    _open(ask, args, {})
    paths = [*_find(ask, args.name)["following"], *map(absolute, args.paths)]
    _set_followed(ask, args.name, list({Path(path).resolve(): path for path in paths}.values()))


def _unfollow(ask: Ask, args: argparse.Namespace) -> None:
    followed = {Path(path).resolve(): path for path in _find(ask, args.name)["following"]}
    for path in args.paths:
        if followed.pop(path.expanduser().resolve(), None) is None:
            raise FileError(path, f"is not among those that {args.name} follows")
    _set_followed(ask, args.name, list(followed.values()))


def _set_followed(ask: Ask, name: str, paths: list[str]) -> None:
    result = ask("memory.follow", {"memory": name, "paths": paths})
    changes = f"{count(result['added'], 'unit')} added, {result['removed']:,} removed"
    say(f"{name} follows {count(len(paths), 'path')}: {changes}.")
    _warn(result)


def _export(ask: Ask, args: argparse.Namespace) -> None:
    result = ask("memory.export", {"memory": args.name, "path": common.output_path(args)})
    say(f"Wrote {count(result['units'], 'unit')} to {args.file}.")


def _backup(ask: Ask, args: argparse.Namespace) -> None:
    result = ask("memory.backup", {"memory": args.name, "path": common.output_path(args)})
    say(f"Backed up {count(result['units'], 'unit')} to {args.file}.")


def _restore(ask: Ask, args: argparse.Namespace) -> None:
    memory = ask("memory.restore", {"name": args.name, "path": absolute(args.file)})
    say(f"Restored {count(memory['units'], 'unit')} as {args.name}.")


def _rename(ask: Ask, args: argparse.Namespace) -> None:
    ask("memory.rename", {"memory": args.name, "name": args.new_name})
    say(f"Renamed {args.name} to {args.new_name}.")


def _delete(ask: Ask, args: argparse.Namespace) -> None:
    if not args.yes:
        what = f"{args.name} and its {count(_find(ask, args.name)['units'], 'unit')}"
        if not is_agreed(args, f"delete {what}", "This cannot be undone."):
            return say("Nothing was deleted.")
    ask("memory.delete", {"memory": args.name, "keep_backups": args.keep_backups})
    return say(f"Deleted {args.name}.")


def _merge(ask: Ask, args: argparse.Namespace) -> None:
    result = ask("memory.merge", {"memory": args.name, "into": args.into})
    counts = f"{count(result['added'], 'unit')} added, {result['duplicates']:,} already there"
    done = f"{args.into}: {counts}. {args.name} is as it was."
    memory_units.say_done(args.into, done, result["undo"])
    _warn(result)


def _learn(ask: Ask, args: argparse.Namespace) -> None:
    learned = ask("memory.learn", {"memory": args.name})
    say(
        f"Learned {count(learned['phrase_pairs'], 'phrase pair')} and "
        f"{count(learned['paraphrases'], 'paraphrase')} from {count(learned['units'], 'unit')}."
    )


def _find(ask: Ask, name: str) -> Json:
    memories: list[Json] = ask("memory.list", {})["memories"]
    for memory in memories:
        if memory["name"] == name:
            return memory
    raise UnknownMemoryError(name)


def _open(ask: Ask, args: argparse.Namespace, settings: Json) -> bool:
    """Open the memory, and say whether it is new."""
    try:
        known = _find(ask, args.name)
    except UnknownMemoryError:
        known = {}
    languages = {
        key: getattr(args, key) or known.get(key) for key in ("source_lang", "target_lang")
    }
    if not all(languages.values()):
        raise InvalidValueError(args.name, "is new, so give --source-lang and --target-lang")
    ask("memory.open", {"name": args.name, **languages, **settings})
    return not known


def _warn(result: Json) -> None:
    for warning in result["warnings"]:
        common.warn(warning)
