"""Rebuild the English table learned from corpora: `python -m scripts.english.pivoted`.

One corpus's translators render "shares" and "actions" alike, so a pivoted pair ships only if it
merely regroups its words, or if accepted_pairs.txt lists it.
"""

import argparse
import re
from pathlib import Path

from paramatch.learning.pivoting import pivot
from paramatch.paraphrases.lists import read_list
from scripts.english.corpora import held_out_english, read_corpus
from scripts.english.output import guarded_rows, write_lines

LEAST_STRENGTH = 0.3

_OF_PHRASE = re.compile("([a-z ]+) of (?:the )?([a-z ]+)")
# With one of these a pair is a fragment of something longer, or "of" means something else.
_NOT_IN_COMPOUNDS = {
    *("a", "an", "the", "of", "to", "in", "on", "at", "by", "for", "from", "with", "as", "and"),
    *("or", "that", "which", "such", "other", "is", "are", "be", "any", "new"),
    *("case", "part", "number", "use", "form", "order"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, help="NAME.SOURCE-TARGET.tsv.gz")
    parser.add_argument(
        "--also-evaluated",
        nargs="*",
        type=Path,
        default=[],
        help="other corpora, whose held-out text is not to be learned from either",
    )
    parser.add_argument("--left-out", type=Path, help="list the pairs that did not ship here")
    args = parser.parse_args()

    unseen = set(held_out_english([*args.corpora, *args.also_evaluated]))
    found = set()
    for corpus in map(read_corpus, args.corpora):
        pairs = dict.fromkeys(pair for pair in corpus.pairs if pair[0] not in unseen)
        learned = pivot(pairs, "en", corpus.language)
        found |= {(min(p.a, p.b), max(p.a, p.b)) for p in learned if p.strength >= LEAST_STRENGTH}
    accepted = {
        tuple(sorted(map(" ".join, entries)))
        for (entries,) in read_list(Path(__file__).parent, "accepted_pairs")
    }
    safe = {
        pair for pair in found if pair in accepted or _regroups(*pair) or _regroups(*pair[::-1])
    }
    write_lines("table.corpora.tsv", guarded_rows(safe))
    print(f"of {len(found):,} pivoted pairs")
    if args.left_out:
        args.left_out.write_text("".join(f"{a}, {b}\n" for a, b in sorted(found - safe)), "utf-8")


def _regroups(phrase: str, compound: str) -> bool:
    """True of "date of production" and "production date"."""
    parts = _OF_PHRASE.fullmatch(phrase)
    if not parts or compound != f"{parts[2]} {parts[1]}" or parts[2].endswith("ed"):
        return False
    return _NOT_IN_COMPOUNDS.isdisjoint(compound.split())


if __name__ == "__main__":
    main()
