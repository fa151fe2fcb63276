import io
from dataclasses import replace
from unittest import mock

from paramatch.errors import ParamatchError
from paramatch.formats import ReadReport, read_units, tmx, xmlstream
from paramatch.formats.reading import Reading


def write(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def read(path, source_lang="en", target_lang="fr", **options):
    report = ReadReport()
    return list(read_units(path, source_lang, target_lang, report=report, **options)), report


def pairs(path, *languages, **options):
    return [(unit.source, unit.target) for unit in read(path, *languages, **options)[0]]


def stream_of(content):
    return io.BufferedReader(io.BytesIO(content))


def tu(source, target, languages=("en", "fr"), attributes="", annotations=""):
    variants = "".join(
        f'<tuv xml:lang="{language}"><seg>{text}</seg></tuv>'
        for language, text in zip(languages, (source, target), strict=True)
    )
    return f"<tu{attributes}>{annotations}{variants}</tu>\n"


def tmx_of(*units, tool="test", encoding="UTF-8"):
    """The first unit stands on line 2."""
    return (
        f'<?xml version="1.0" encoding="{encoding}"?><tmx version="1.4">'
        f'<header creationtool="{tool}" srclang="en"/><body>\n{"".join(units)}</body></tmx>\n'
    )


def xliff_1(body, languages='source-language="en" target-language="fr"'):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:mq="MQXliff" '
        'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0">\n'
        f'<file original="a" datatype="xml" {languages}><body>\n{body}\n</body></file></xliff>'
    )


def xliff_2(body, languages='srcLang="en" trgLang="fr"'):
    return (
        f'<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" {languages}>\n'
        f'<file id="f">\n{body}\n</file></xliff>'
    )


def po_of(body, language="fr", charset="UTF-8", plurals="nplurals=2; plural=(n > 1);"):
    return (
        f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        f'"Content-Type: text/plain; charset={charset}\\n"\n"Plural-Forms: {plurals}\\n"\n\n{body}'
    )


def read_tmx_both_ways(content, chunk_bytes, languages=("en", "fr")):
    """What the shortcut and the parser alone make of a file: units and a report, or an error."""
    results = []
    for use_shortcut in (True, False):
        reading = Reading("a.tmx", *languages)
        with mock.patch.object(xmlstream, "CHUNK_BYTES", chunk_bytes):
            try:
                units = list(tmx.read(stream_of(content), reading, use_shortcut=use_shortcut))
                results.append((units, reading.report))
            except ParamatchError as error:
                results.append(error)
    return results


def comparable(unit):
    """A unit with no languages or origin of its own gets those of the file that it is put in."""
    return replace(
        unit,
        source_lang=unit.source_lang or "en",
        target_lang=unit.target_lang or "fr",
        origin=unit.origin if unit.origin == "kept" else None,
    )
