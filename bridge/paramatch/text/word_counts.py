"""Counting the words that a translator is paid for."""

import re
from collections.abc import Callable, Sequence

from paramatch import _kernel
from paramatch.text.forms import ADDED_MNEMONIC
from paramatch.text.tags import TAG

# HTML or XML left in the text. A bare <file> in a usage line is a word to translate.
_MARKUP = re.compile(
    r"""</[A-Za-z][\w:.-]*\s*>
    |<[A-Za-z][\w:.-]*(?:(?:\s+[\w:.-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[\w#%.-]+))+\s*/?|\s*/)>
    |<(?:[abipu]|br|hr|em|li|ol|ul|td|th|tr|tt|big|code|div|small|span|strong|su[bp])>
    |&(?:[a-z]+|\#\d+|\#x[\da-fA-F]+);""",
    re.VERBOSE,
)
_JOINERS = {"-", "\u2010", "\u2011", "'", "’", ".", "&", "_", "·"}
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+")
_IDEOGRAPHS = re.compile(
    "[\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]+"
)
# Characters to a word where no spaces show them. Chinese and Japanese are paid by the character.
_SOUTH_EAST_ASIAN_WORD = 5


def count_words(text: str, parts_of: Callable[[str], Sequence[_kernel.Part]]) -> int:
    """A value is one word, and so are words joined by a hyphen or an apostrophe."""
    text = ADDED_MNEMONIC.sub("", _MARKUP.sub(" ", TAG.sub("", text)))
    unspaced = sum(map(len, _UNSPACED.findall(text)))
    count = max(round(unspaced / _SOUTH_EAST_ASIAN_WORD), 1) if unspaced else 0
    count += sum(map(len, _IDEOGRAPHS.findall(text)))
    text = _IDEOGRAPHS.sub(" ", _UNSPACED.sub(" ", text))
    word_end = -1
    for part in parts_of(text):
        if part.kind == "date":
            count += len(text[part.start : part.end].split())
            word_end = part.end
        elif part.kind != "punctuation":
            count += part.start != word_end
            word_end = part.end
        elif part.start == word_end and text[part.start : part.end] in _JOINERS:
            word_end = part.end
    return count
