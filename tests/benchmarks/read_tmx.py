"""Times `read_units` on a large TMX beside a bare lxml pass, for three styles of file.

python -m tests.benchmarks.read_tmx CORPUS.tsv.gz [--units 100000]
"""

import argparse
import random
import tempfile
import time
from collections import deque
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

from lxml import etree

from paramatch.formats import read_units


def plain(source, target, _):
    return (
        f'<tu>\n<tuv xml:lang="en"><seg>{source}</seg></tuv>\n'
        f'<tuv xml:lang="fr"><seg>{target}</seg></tuv>\n</tu>\n'
    )


def with_metadata(source, target, rng):
    date = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime(rng.randrange(10**9, 17 * 10**8)))
    return (
        f'<tu creationdate="{date}" creationid="a" changedate="{date}" changeid="b" '
        f'lastusagedate="{date}" usagecount="{rng.randrange(9)}">\n'
        f'  <prop type="x-Context">{rng.getrandbits(60)}, {rng.getrandbits(60)}</prop>\n'
        '  <prop type="x-Origin">TM</prop>\n  <prop type="x-ConfirmationLevel">Translated</prop>\n'
        f'  <tuv xml:lang="en-GB">\n    <seg>{source}</seg>\n  </tuv>\n'
        f'  <tuv xml:lang="fr-FR">\n    <seg>{target}</seg>\n  </tuv>\n</tu>\n'
    )


def with_tags(source, target, rng):
    if rng.random() < 0.3:
        kind = int(rng.paretovariate(0.5))
        marked = f'<bpt i="1" type="{kind}" x="1" />%s<ept i="1" /> '
        source, target = (
            marked % text.partition(" ")[0] + text.partition(" ")[2] for text in (source, target)
        )
    return with_metadata(source, target, rng)


def bare_pass(path):
    for _, tu in etree.iterparse(path, tag="tu"):
        tu.clear()


def read_pass(path):
    deque(read_units(path, "en", "fr"), maxlen=0)


def seconds(work, path):
    start = time.process_time()
    work(path)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--units", type=int, default=100_000)
    args = parser.parse_args()
    units = list(islice(read_units(args.corpus, "en", "fr"), args.units))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.tmx")
        for style, newline in ((plain, "\n"), (with_metadata, "\r\n"), (with_tags, "\r\n")):
            rng = random.Random(1)
            body = "".join(style(escape(u.source), escape(u.target), rng) for u in units)
            text = f'<tmx version="1.4"><header srclang="en"/><body>\n{body}</body></tmx>'
            path.write_text(text, encoding="utf-8", newline=newline)
            runs = [(seconds(bare_pass, path), seconds(read_pass, path)) for _ in range(5)]
            bare, ours = map(min, zip(*runs, strict=True))
            print(f"{style.__name__:14} lxml {bare:.2f} s, ours {ours:.2f} s: {ours / bare:.2f}x")


if __name__ == "__main__":
    main()
