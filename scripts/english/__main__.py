"""Rebuild the generated English tables and guard lists: `python -m scripts.english`.

It needs Debian's wordnet-base, wamerican and wbritish.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from scripts.english import guard_lists
from scripts.english.lexicon import Lexicon
from scripts.english.output import FOLDER, guarded_rows, write_lines
from scripts.english.spellings import spellings
from scripts.english.synonyms import synonyms
from scripts.english.wordnet import WordNet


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
    write_lines("names.generated.txt", guard_lists.names(lexicon))
    write_lines("antonyms.generated.txt", guard_lists.antonyms(lexicon, respell))
    write_lines("negations.generated.txt", negated)
    write_lines("alike.generated.txt", guard_lists.alike(lexicon, negated))
    write_lines("forms.generated.txt", guard_lists.irregular_forms(lexicon))
    respelt = guarded_rows(spelling_pairs)
    write_lines("table.spellings.tsv", respelt)
    write_lines("table.wordnet.tsv", guarded_rows(synonyms(lexicon)) - respelt)


def _respeller(pairs: set[tuple[str, str]]) -> guard_lists.Respell:
    others = defaultdict(set)
    for a, b in pairs:
        others[a].add(b)
        others[b].add(a)
    return lambda words: words.union(*(others[word] for word in words))


if __name__ == "__main__":
    main()
