"""The edits that this version saves beside another's, on the same segments and by one count.

python -m tests.benchmarks.savings_versions OTHER/bin/python
"""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CORPORA = {
    "eurlex.en-fr": 5000,
    "debian-ui.en-fr": 3000,
    "debian-ui.en-sv": 3000,
    "libreoffice-help.en-de": 10_000,
}


def suggest():
    """Runs in either version: for each query, the plain match's target and the first suggestion."""
    from paramatch.matches import MatchOptions
    from paramatch.memory import Memory, match
    from paramatch.units import Unit

    language, pairs, queries = json.load(sys.stdin)
    plain = MatchOptions(limit=1, rank="similarity", use_paraphrases=False, repair=False)
    with Memory.temporary("en", language) as memory:
        memory.add(Unit(*pair) for pair in pairs)
        memory.learn()

        def first(query, options):
            return next((one.suggestion for one in match([memory], query, options)), None)

        json.dump([(first(one, plain), first(one, MatchOptions())) for one in queries], sys.stdout)


def suggestions_of(python, work):
    command = [python, "-P", __file__, "--suggest"]
    done = subprocess.run(command, input=work, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def compare(name, language, division, other):
    """This version's plain match is the baseline, and stands in where the other finds nothing."""
    from paramatch.evaluation.edits import EditCounter

    asked = [division.held[row] for row in division.queries]
    pairs = [(unit.source, unit.target) for unit in division.kept]
    work = json.dumps([language, pairs, [unit.source for unit in asked]])
    with ThreadPoolExecutor() as pool:
        ours, theirs = pool.map(suggestions_of, (sys.executable, other), (work, work))
    edits = EditCounter(language)
    rows = [
        [edits(text, unit.target) for text in (plain, own, others or plain)]
        for unit, (plain, own), (_, others) in zip(asked, ours, theirs, strict=True)
        if plain is not None
    ]
    plain, *left = map(sum, zip(*rows, strict=True))
    cells = [1 - one / plain for one in left]
    cells += [sum(row[side] > row[0] for row in rows) / len(rows) for side in (1, 2)]
    print(f"| {name} | {len(rows):,} | {' | '.join(f'{one:.1%}' for one in cells)} |", flush=True)


def main():
    from paramatch.evaluation.split import divide
    from tests.benchmarks import corpora

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the interpreter that has the other version")
    parser.add_argument("--corpora", type=Path, default=corpora.DEFAULT_FOLDER)
    args = parser.parse_args()
    print(f"| Corpus | Matches | Saved | Other's | Made worse | Other's |\n|---|{'--:|' * 5}")
    compare("Legal tail", "fr", corpora.legal_tail(folder=args.corpora), args.other)
    for name, queries in CORPORA.items():
        division = divide(corpora.last_units(name, folder=args.corpora), "en", queries)
        compare(name, name[-2:], division, args.other)


if __name__ == "__main__":
    suggest() if sys.argv[1:] == ["--suggest"] else main()
