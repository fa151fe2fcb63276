"""OmegaT projects with nothing in them, and what a memory holds."""

PROJECT = """<omegat><project version="1.0"><source_dir>__DEFAULT__</source_dir>
<tm_dir>__DEFAULT__</tm_dir><source_lang>{}</source_lang><target_lang>{}</target_lang>
</project></omegat>"""


def write_project(folder, source_lang="en-GB", target_lang="fr-FR"):
    for name in ("source", "tm", "omegat"):
        (folder / name).mkdir(parents=True)
    (folder / "omegat.project").write_text(PROJECT.format(source_lang, target_lang), "utf-8")
    return folder


def targets(library, name):
    return sorted(unit.target for _, unit in library.get(name).units())


def names(library):
    return [info.name for info in library.list()]
