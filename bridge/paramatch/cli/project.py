"""`paramatch project`: whom an OmegaT project is for, and the memories that it uses."""

import argparse
from pathlib import Path

from paramatch.cli import common
from paramatch.cli.access import Ask
from paramatch.cli.actions import Actions, Json, run_action
from paramatch.cli.common import absolute, count, say
from paramatch.cli.display import print_table


def configure(parser: argparse.ArgumentParser) -> None:
    subject = {"dest": "project", "type": absolute, "metavar": "FOLDER"}
    actions = Actions(parser, _list, "list the projects and their clients", **subject)
    action = actions.add
    action("show", _show, "show a project's client, memories and blocked wordings", json=True)
    add = action("set", _set, "choose a project's client and reference memories").add_argument
    add("--client", metavar="NAME", help="its memory is made if it is new; '' is nobody")
    add("--references", nargs="*", metavar="NAME", help="(default: those last used for the client)")
    add("--accept-offer", action="store_true", help="take over those it had before it was moved")
    action("store", _store, "put the project's saved translations into its client's memory")
    add = action("block", _block, "keep repairs from using a wording for this client").add_argument
    add("source", metavar="SOURCE")
    add("target", metavar="TARGET")
    add("--undo", action="store_true", help="allow it again")
    action(
        "check", _check, "check its saved translations, as OmegaT's Issues window does", json=True
    )
    add = action("dismiss", _dismiss, "show a finding no more, for this client").add_argument
    add("key", metavar="KEY", help="as `check` shows it")
    add("--undo", action="store_true", help="show it again")
    action("forget", _forget, "drop a project's attachments and its own memories")
    actions.subject = {}
    add = action("restore", _restore, "bring back the projects of a daily backup").add_argument
    add("path", nargs="?", type=absolute, metavar="FILE", help="(default: the newest)")


run = run_action


def saved_translations(folder: str) -> list[Json]:
    """As OmegaT last saved them."""
    from paramatch.formats import read_units
    from paramatch.jobs.omegat_project import open_project

    project = open_project(Path(folder))
    if not project.saved_translations.is_file():
        return []
    units = read_units(project.saved_translations, project.source_lang, project.target_lang)
    names = "source", "target", "context", "changed", "changed_by"
    return [{name: getattr(unit, name) for name in names} for unit in units]


def _list(ask: Ask, args: argparse.Namespace) -> None:
    result = ask("project.list", {})
    if args.json:
        return common.print_json(result)
    if not result["projects"]:
        return say("There are no projects yet.")
    rows = [[one["name"], one["client"] or "", one["folder"]] for one in result["projects"]]
    return print_table(["Project", "Client", "Folder"], rows)


def _show(ask: Ask, args: argparse.Namespace) -> None:
    project = ask("project.open", {"project": args.project})
    return common.print_json(project) if args.json else _describe(project)


def _set(ask: Ask, args: argparse.Namespace) -> None:
    names = "project", "client", "references", "accept_offer"
    _describe(ask("project.set", {name: getattr(args, name) for name in names}))


def _store(ask: Ask, args: argparse.Namespace) -> None:
    units = saved_translations(args.project)
    if not units:
        return say("The project has no saved translations.")
    for at in range(0, len(units), 1000):
        params = {"project": args.project, "units": units[at : at + 1000]}
        project = ask("project.confirm", params)
        for warning in project["warnings"]:
            common.warn(warning)
    return say(f"Stored {count(len(units), 'translation')} in {project['job']}.")


def _block(ask: Ask, args: argparse.Namespace) -> None:
    params = {name: getattr(args, name) for name in ("project", "source", "target")}
    ask("project.block", params | {"blocked": not args.undo})
    say(f'Repairs {"may" if args.undo else "will not"} put "{args.target}" for "{args.source}".')


def _check(ask: Ask, args: argparse.Namespace) -> None:
    segments = saved_translations(args.project)
    result = ask("project.check", {"project": args.project, "segments": segments})
    if args.json:
        return common.print_json(result)
    for finding in result["findings"]:
        segment = segments[finding["segment"]]
        say(f"{finding['message']} (key {finding['key']})")
        say(f"  {segment['source']}\n  {segment['target']}\n")
    return say(f"{count(len(result['findings']), 'finding')} in {count(len(segments), 'segment')}.")


def _dismiss(ask: Ask, args: argparse.Namespace) -> None:
    ask("project.dismiss", {"project": args.project, "key": args.key, "dismissed": not args.undo})
    say("It will be shown again." if args.undo else "It will not be shown again for this client.")


def _forget(ask: Ask, args: argparse.Namespace) -> None:
    was_known = ask("project.forget", {"project": args.project})["forgotten"]
    say("Forgotten. Its client's memory keeps all." if was_known else "Nothing was known of it.")


def _restore(ask: Ask, args: argparse.Namespace) -> None:
    say(describe_restored(ask("project.restore", {"path": args.path})))


def describe_restored(result: Json) -> str:
    if result["path"] is None:
        return "There is no backup of the projects. One that is not known asks for its client."
    came = f"{count(result['projects'], 'project')} came back from {result['path']}."
    return f"{came} A client that you chose after that date must be chosen again."


def _describe(project: Json) -> None:
    say(f"{project['name']}: {project['source_lang']} → {project['target_lang']}")
    say(f"client: {project['client'] or ('nobody' if project['asked'] else 'not chosen yet')}")
    for warning in project["warnings"]:
        common.warn(warning)
    say(f"references: {', '.join(project['references']) or 'none'}")
    if project["keys_saved"]:
        say(f"keys saved: {project['keys_saved']:,}")
    for term in project["blocked"]:
        say(f"blocked: {term['source']} → {term['target']}")
    if offer := project["offer"]:
        used = ", ".join(filter(None, [offer["client"], *offer["references"]]))
        how = "moved" if offer["moved"] else "copied"
        say(f"It was {how} from {offer['folder']}, which used {used}.")
        say("`paramatch project set FOLDER --accept-offer` attaches the same.")
