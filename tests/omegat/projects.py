"""Writes OmegaT projects and the files that go in them."""

from xml.sax.saxutils import escape

FOLDERS = ("source", "target", "tm", "glossary", "dictionary", "omegat")
PROJECT = """<?xml version="1.0" encoding="UTF-8"?>
<omegat><project version="1.0">
<source_dir>__DEFAULT__</source_dir><target_dir>__DEFAULT__</target_dir>
<tm_dir>__DEFAULT__</tm_dir><glossary_dir>__DEFAULT__</glossary_dir>
<glossary_file>__DEFAULT__</glossary_file><dictionary_dir>__DEFAULT__</dictionary_dir>
<source_lang>{}</source_lang><target_lang>{}</target_lang>
<sentence_seg>false</sentence_seg>
<support_default_translations>true</support_default_translations>
<remove_tags>false</remove_tags>
</project></omegat>
"""


def write_project(folder, segments, tms=None, languages=("en-GB", "fr-FR"), glossary=""):
    """`tms` maps a path under tm/ to its units."""
    for name in FOLDERS:
        (folder / name).mkdir(parents=True)
    (folder / "omegat.project").write_text(PROJECT.format(*languages), encoding="utf-8")
    (folder / "source" / "job.utf8").write_text("\n\n".join(segments) + "\n", encoding="utf-8")
    if glossary:
        (folder / "glossary" / "glossary.txt").write_text(glossary, encoding="utf-8")
    for name, units in (tms or {}).items():
        write_tmx(folder / "tm" / name, units, languages)
    return folder


def write_tmx(path, units, languages=("en", "fr")):
    """A unit is a source, a target and, if it has any, a dictionary of properties."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">'
            '<header creationtool="OmegaT" creationtoolversion="1" o-tmf="OmegaT TMX" '
            'adminlang="en" datatype="plaintext" segtype="sentence" '
            f'srclang="{languages[0]}"/><body>\n'
        )
        for source, target, *properties in units:
            file.write('<tu creationid="ann" changedate="20240312T093000Z">')
            for kind, value in dict(*properties).items():
                file.write(f'<prop type="{kind}">{escape(value)}</prop>')
            for language, text in zip(languages, (source, target), strict=True):
                file.write(f'<tuv xml:lang="{language}"><seg>{escape(text)}</seg></tuv>')
            file.write("</tu>\n")
        file.write("</body></tmx>\n")
