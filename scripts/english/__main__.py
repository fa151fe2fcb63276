"""Rebuild the generated English tables and guard lists: `python -m scripts.english`.

It needs Debian's wordnet-base, wamerican and wbritish.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from paramatch.paraphrases.guards import Guards
from paramatch.text.tokens import Tokenizer
from scripts.english import guard_lists
from scripts.english.lexicon import Lexicon
from scripts.english.spellings import spellings
from scripts.english.synonyms import synonyms
from scripts.english.wordnet import WordNet

FOLDER = Path(__file__).parents[2] / "bridge" / "paramatch" / "paraphrases" / "data" / "en"
_HEADING = "# Made by scripts/english; do not edit. NOTICE.md has the sources and licences."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--word-lists", type=Path, default=Path("/usr/share/dict"))
    parser.add_argument(
        "--word-lists-licence", type=Path, default=Path("/usr/share/doc/wamerican/copyright")
    )
    args = parser.parse_args()

    lexicon = Lexicon(WordNet(args.wordnet), args.word_lists)
    (FOLDER / "LICENSE-WordNet.txt").write_text(lexicon.wordnet.licence(), "utf-8", newline="\n")
    (FOLDER / "LICENSE-SCOWL.txt").write_bytes(args.word_lists_licence.read_bytes())
    spelling_pairs = spellings(lexicon)
    respell = _respeller(spelling_pairs)
    negated = guard_lists.negated(lexicon, respell)
    _write("names.generated.txt", guard_lists.names(lexicon))
    _write("antonyms.generated.txt", guard_lists.antonyms(lexicon, respell))
    _write("negations.generated.txt", negated)
    _write("alike.generated.txt", guard_lists.alike(lexicon, negated))
    _write("forms.generated.txt", guard_lists.irregular_forms(lexicon))
    respelt = _guarded(spelling_pairs)
    _write("table.spellings.tsv", respelt)
    _write("table.wordnet.tsv", _guarded(synonyms(lexicon)) - respelt)


def _respeller(pairs: set[tuple[str, str]]) -> guard_lists.Respell:
    others = defaultdict(set)
    for a, b in pairs:
        others[a].add(b)
        others[b].add(a)
    return lambda words: words.union(*(others[word] for word in words))


def _guarded(pairs: Iterable[tuple[str, str]]) -> set[str]:
    guards, words = Guards(FOLDER), Tokenizer("en").words
    return {
        "\t".join(sorted((a, b)))
        for a, b in pairs
        if a != b and not guards.objection(words(a), words(b))
    }


def _write(name: str, lines: set[str]) -> None:
    text = "\n".join([_HEADING, *sorted(lines), ""])
    (FOLDER / name).write_text(text, "utf-8", newline="\n")
    print(f"{name}: {len(lines):,} lines")


if __name__ == "__main__":
    main()
