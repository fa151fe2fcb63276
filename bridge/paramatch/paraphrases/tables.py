"""Stream the rules of a paraphrase table."""

import hashlib
import io
import json
import math
import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from operator import itemgetter
from pathlib import Path

from paramatch.errors import FileError
from paramatch.formats.streams import Stream, file_errors, open_file
from paramatch.paraphrases.layouts import BadLineError, Entry, parse
from paramatch.paraphrases.rules import DATA, MAX_PHRASE_WORDS, Phrase, Rule, language_folder
from paramatch.progress import Progress, silent
from paramatch.text.tokens import MASKS, Tokenizer

BUILTIN = "builtin"
MAX_LINE_CHARS = 100_000

_STAGE = "reading paraphrases"
_PLAIN_WORDS = re.compile("[a-z ]+")
_CLITIC = re.compile(r"(?<=\w) (n't|'(?:s|re|d|m|ll|ve|t))(?= |$)")
_DIGITS = re.compile(r"\d+")


def read_rules(
    table: str,
    tokenizer: Tokenizer,
    *,
    language: str,
    min_score: float | None = None,
    progress: Progress = silent,
) -> Iterator[Rule]:
    """Yield the rules of a file, or of "builtin". Guards are the caller's to apply.

    `min_score` is on the table's own scale, and a rule without a score passes it.
    """
    builtin = table == BUILTIN
    paths = sorted(language_folder(language).glob("table.*.tsv")) if builtin else [Path(table)]
    floor = -math.inf if min_score is None else min_score
    return chain.from_iterable(_read(path, tokenizer, floor, progress) for path in paths)


def table_version(table: str) -> str:
    """A key for caches, which changes with the table's content, the guards or this code."""
    if table == BUILTIN:
        return _package_version()
    with file_errors(table):
        status = Path(table).stat()
    return f"{_package_version()}-{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}"


@cache
def _package_version() -> str:
    digest = hashlib.sha256()
    for path in sorted([*DATA.parent.glob("*.py"), *DATA.glob("*/*")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _read(path: Path, tokenizer: Tokenizer, min_score: float, progress: Progress) -> Iterator[Rule]:
    try:
        with open_file(path, lambda _, done, total: progress(_STAGE, done, total)) as stream:
            texts = map(str.rstrip, chain.from_iterable(_blocks(stream)))
            layout = parse(filter(itemgetter(1), enumerate(texts, 1)), min_score)
            to_rules = _treebank_rules if layout.treebank else _written_rules
            yield from to_rules(layout.entries, tokenizer)
    except BadLineError as error:
        raise FileError(path, error.cause, error.line) from None


def _blocks(stream: Stream) -> Iterator[list[str]]:
    """Lines, many at a time, so that the checks cost nothing per line."""
    done = 0
    rest = ""
    with io.TextIOWrapper(
        stream, json.detect_encoding(stream.peek(4)), errors="paramatch-nul"
    ) as text:
        for block in iter(partial(text.read, MAX_LINE_CHARS), ""):
            block = rest + block
            if (bad := block.find("\0")) >= 0:  # what `streams` puts for an undecodable byte
                line = done + block.count("\n", 0, bad) + 1
                raise BadLineError(line, "this is not UTF-8 text; save the table as UTF-8")
            lines = block.split("\n")
            if len(lines[0]) > MAX_LINE_CHARS:
                raise BadLineError(done + 1, f"the line is over {MAX_LINE_CHARS:,} characters")
            rest = lines.pop()
            done += len(lines)
            yield lines
    yield [rest]


def _written_rules(entries: Iterator[Entry], tokenizer: Tokenizer) -> Iterator[Rule]:
    for stored_text, query_text in entries:
        stored, query = _words(stored_text, tokenizer), _words(query_text, tokenizer)
        # Masking would turn "2 weeks, 14 days" into a rule about any two numbers.
        is_masked = not MASKS.isdisjoint(stored)
        if is_masked and _DIGITS.findall(stored_text) != _DIGITS.findall(query_text):
            continue
        if _is_rule(stored, query):
            yield stored, query


def _words(text: str, tokenizer: Tokenizer) -> Phrase:
    return tuple(text.split() if _PLAIN_WORDS.fullmatch(text) else tokenizer.words(text))


def _treebank_rules(entries: Iterator[Entry], tokenizer: Tokenizer) -> Iterator[Rule]:
    """These tables run to millions of rules, nearly all plain and sorted by their stored side."""
    is_plain = _PLAIN_WORDS.fullmatch
    words = partial(_treebank_words, tokenizer, tokenizer.words("a-b") == ["a-b"])
    last_text = ""
    stored: Phrase = ()
    for stored_text, text in entries:
        if stored_text != last_text:
            last_text = stored_text
            stored = tuple(last_text.split()) if is_plain(last_text) else words(last_text)
        if stored:
            query = tuple(text.split()) if is_plain(text) else words(text)
            if _is_rule(stored, query):
                yield stored, query


def _treebank_words(tokenizer: Tokenizer, keeps_clitics_apart: bool, text: str) -> Phrase:
    """No words for a text with digits, punctuation, a syntactic slot or a lone clitic."""
    text = " ".join(text.split()).replace(" 'il", " 'll")
    joined = _CLITIC.sub(r"\1", text)
    for token in joined.split():
        if token == "n't" or not all(map(str.isalpha, token.split("'"))):
            return ()
    return tuple(tokenizer.words(text if keeps_clitics_apart else joined))


def _is_rule(stored: Phrase, query: Phrase) -> bool:
    fits = 0 < len(stored) <= MAX_PHRASE_WORDS and 0 < len(query) <= MAX_PHRASE_WORDS
    return fits and stored != query
