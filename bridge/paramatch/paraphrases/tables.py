"""Stream the rules of a paraphrase table."""

import gzip
import hashlib
import io
import math
import re
import zlib
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from paramatch.errors import FileError
from paramatch.paraphrases.layouts import BadLineError, Line, parse
from paramatch.paraphrases.rules import DATA, MAX_PHRASE_WORDS, Phrase, Rule, language_folder
from paramatch.progress import Progress, silent
from paramatch.text.tokens import NUMBER, Tokenizer

BUILTIN = "builtin"
MAX_LINE_CHARS = 100_000

_STAGE = "reading paraphrases"
_BLOCK_CHARS = MAX_LINE_CHARS
_CACHED_PHRASES = 1 << 15
_GZIP_MAGIC = b"\x1f\x8b"
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_PLAIN_WORDS = re.compile(r"[a-z]+(?: [a-z]+)*")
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
    for path in sorted(language_folder(language).glob("table.*.tsv")) if builtin else [Path(table)]:
        yield from _read(path, tokenizer, min_score, progress)


def _read(
    path: Path, tokenizer: Tokenizer, min_score: float | None, progress: Progress
) -> Iterator[Rule]:
    try:
        with path.open("rb") as file:
            lines = enumerate(chain.from_iterable(_blocks(file, path, progress)), 1)
            yield from _rules(lines, tokenizer, -math.inf if min_score is None else min_score)
    except BadLineError as error:
        raise FileError(path, error.cause, error.line) from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise FileError(path, f"the compressed file is damaged or cut short ({error})") from None
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from None


def table_version(table: str) -> str:
    """A key for caches, which changes with the table's content, the guards or this code."""
    if table == BUILTIN:
        return _package_version()
    try:
        status = Path(table).stat()
    except OSError as error:
        raise FileError(table, error.strerror or str(error)) from None
    return f"{_package_version()}-{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}"


@cache
def _package_version() -> str:
    digest = hashlib.sha256()
    for path in sorted([*DATA.parent.glob("*.py"), *DATA.glob("*/*")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _blocks(file: io.BufferedReader, path: Path, progress: Progress) -> Iterator[list[str]]:
    """Lines, many at a time, so that the checks and the progress cost nothing per line."""
    size = path.stat().st_size
    data: BinaryIO | gzip.GzipFile = file
    if file.peek(2).startswith(_GZIP_MAGIC):
        data = gzip.GzipFile(fileobj=file)
    done = 0
    rest = ""
    with io.TextIOWrapper(data, encoding="utf-8-sig", errors="surrogateescape") as text:
        for block in iter(partial(text.read, _BLOCK_CHARS), ""):
            block = rest + block
            if (not block.isascii() or "\0" in block) and (bad := _NOT_TEXT.search(block)):
                line = done + block.count("\n", 0, bad.start()) + 1
                raise BadLineError(line, "this is not UTF-8 text; save the table as UTF-8")
            lines = block.split("\n")
            if len(lines[0]) > MAX_LINE_CHARS:
                raise BadLineError(done + 1, f"the line is over {MAX_LINE_CHARS:,} characters")
            rest = lines.pop()
            done += len(lines)
            progress(_STAGE, file.tell(), size)
            yield lines
    yield [rest]


def _rules(lines: Iterator[Line], tokenizer: Tokenizer, min_score: float) -> Iterator[Rule]:
    layout = parse(lines, min_score)
    words = lru_cache(_CACHED_PHRASES)(_phrase_reader(tokenizer, layout.treebank))
    for _, stored_text, query_text in layout.entries:
        stored, query = words(stored_text), words(query_text)
        if not stored or not query or stored == query:
            continue
        # Masking would turn "2 weeks, 14 days" into a rule about any two numbers.
        if (
            not layout.treebank
            and NUMBER in stored
            and _DIGITS.findall(stored_text) != _DIGITS.findall(query_text)
        ):
            continue
        yield stored, query


def _phrase_reader(tokenizer: Tokenizer, treebank: bool) -> Callable[[str], Phrase]:
    """A function from a table's text to its words, or to none if the text is of no use."""
    is_plain = _PLAIN_WORDS.fullmatch
    keeps_treebank_tokens = tokenizer.words("a-b") == ["a-b"]

    def phrase(text: str) -> Phrase:
        if is_plain(text):
            words = text.split()
        elif treebank:
            text = " ".join(text.split()).replace(" 'il", " 'll")
            joined = _CLITIC.sub(r"\1", text)
            if not all(map(_is_word, joined.split())):
                return ()
            words = tokenizer.words(text if keeps_treebank_tokens else joined)
        else:
            words = tokenizer.words(text)
        return tuple(words) if len(words) <= MAX_PHRASE_WORDS else ()

    return phrase


def _is_word(token: str) -> bool:
    """False for digits, punctuation, `-lrb-`, a syntactic slot and a clitic left on its own."""
    return token != "n't" and all(part.isalpha() for part in token.split("'"))
