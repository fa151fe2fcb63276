"""paramatch beside RapidFuzz, the paper's greedy method and SYSTRAN's fuzzy-match, in one run.

python -m tests.benchmarks.search [--systran FuzzyMatch-cli] [--meteor paraphrase-en.gz]
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from tests.benchmarks import corpora, engines
from tests.benchmarks.engines import THRESHOLDS
from tests.benchmarks.probes import in_new_process

PLAIN, MUTUAL, WHOLE = "paramatch", "paramatch, METEOR mutual", "paramatch, METEOR whole"
READ, DEFAULT = "paramatch, units read from disk", "paramatch, default tables"
GREEDY, RAPIDFUZZ, SYSTRAN = "greedy, METEOR mutual", "RapidFuzz", "SYSTRAN"


def measure(work, folder, args):
    tmx, sources, home = folder / "units.tmx", folder / "sources.txt", folder / "home"
    corpora.write_tmx(tmx, work.pairs)
    sources.write_text("".join(f"{source}\n" for source, _ in work.pairs), encoding="utf-8")
    work = replace(work, pairs=[])
    imported = in_new_process(engines.import_tmx, home, tmx)
    mutual = str(args.corpora.parent / "language" / "meteor" / "paraphrase-en-mutual.tsv.gz")

    def ours(tables, checked=args.sample, algorithm="exact", read_units=False):
        arguments = home, tables, work, checked, imported, algorithm, read_units
        return in_new_process(engines.run_paramatch, *arguments)

    results = {PLAIN: ours([]), READ: ours([], 0, read_units=True)}
    if args.systran:
        results[SYSTRAN] = engines.run_systran(args.systran, sources, work, args.sample)
    results[MUTUAL] = ours([mutual])
    results[GREEDY] = ours([mutual], 0, "greedy")
    if args.meteor:
        results[WHOLE] = ours([str(args.meteor)], checked=args.sample // 4)
    results[DEFAULT] = ours(["builtin", "learned"])  # last, as the model stays
    results[RAPIDFUZZ] = in_new_process(engines.run_rapidfuzz, sources, work.queries[: args.sample])
    for threshold in THRESHOLDS:
        results[READ][threshold].truth = results[PLAIN][threshold].truth
        results[GREEDY][threshold].truth = results[MUTUAL][threshold].found
        scan = results[RAPIDFUZZ][threshold]
        scan.truth = results[PLAIN][threshold].found[: args.sample]
        for theirs, mine in zip(scan.found, scan.truth, strict=True):
            np.testing.assert_allclose(mine, theirs, err_msg="RapidFuzz found other matches")
    return results


def missed(run):
    pairs = [(found, truth) for found, truth in zip(run.found, run.truth, strict=False) if truth]
    count = sum(not found or found[0] < truth[0] - 1e-6 for found, truth in pairs)
    return f"{count} of {len(pairs)}"


def speedup(run, peer):
    """On the queries that both were given."""
    if peer is None:
        return ""
    count = min(len(run.times), len(peer.times))
    return f"{sum(peer.times[:count]) / sum(run.times[:count]):,.1f}"


def report(results):
    print(
        "| Threshold | Matcher | Mean ms | Median | p99 | Best missed | × RapidFuzz | × SYSTRAN |"
    )
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for threshold in THRESHOLDS:
        peers = [results.get(name, {}).get(threshold) for name in (RAPIDFUZZ, SYSTRAN)]
        for name, runs in results.items():
            run = runs[threshold]
            times = np.mean(run.times), *np.percentile(run.times, [50, 99])
            cells = [str(threshold), name, *(f"{time:.3g}" for time in times), missed(run)]
            print("|", " | ".join(cells + [speedup(run, peer) for peer in peers]), "|")
    print("\n| Matcher | Build, CPU s | Resident MB | Peak MB |\n|---|--:|--:|--:|")
    for name, runs in results.items():
        run = runs[THRESHOLDS[0]]
        print(f"| {name} | {run.build_seconds:.1f} | {run.resident:.0f} | {run.peak:.0f} |")


def draw(all_results, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.5 * len(all_results), 4.2), layout="constrained")
    panels = figure.subplots(1, len(all_results), sharex=True, sharey=True, squeeze=False)[0]
    for panel, (title, results) in zip(panels, all_results.items(), strict=True):
        names = [
            n
            for n in (PLAIN, READ, DEFAULT, MUTUAL, WHOLE, GREEDY, SYSTRAN, RAPIDFUZZ)
            if n in results
        ]
        for k, threshold in enumerate(THRESHOLDS):
            means = [np.mean(results[name][threshold].times) for name in names]
            places = np.arange(len(names)) + (k - 1) * 0.28
            colour = ("#1b4f72", "#2e86c1", "#aed6f1")[k]
            bars = panel.barh(places, means, 0.28, color=colour, label=f"at {threshold}")
            panel.bar_label(bars, fmt="%.3g", fontsize=7, padding=2)
        panel.set(xscale="log", title=title, xlabel="mean ms a query (less is better)")
        panel.set_yticks(range(len(names)), names)
        panel.margins(x=0.12)
    panels[0].invert_yaxis()
    panels[0].legend(loc="upper right")
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=corpora.DEFAULT_FOLDER)
    parser.add_argument("--sets", nargs="+", choices=["legal", "scale"], default=["legal", "scale"])
    parser.add_argument("--systran", type=Path, help="the path of FuzzyMatch-cli")
    parser.add_argument("--meteor", type=Path, help="METEOR's whole English table")
    parser.add_argument("--sample", type=int, default=200, help="queries given to slow scans")
    parser.add_argument("--tune", action="store_true", help="use the queries kept for tuning")
    parser.add_argument("--chart", type=Path, help="an image to write")
    args = parser.parse_args()
    all_results = {}
    for name in args.sets:
        work = (corpora.legal_set if name == "legal" else corpora.scale_set)(args.corpora)
        if args.tune:
            work.queries, work.tuning_queries = work.tuning_queries, work.queries
        title = f"{name} set, {len(work.pairs):,} units"
        print(f"\n{title}\n", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            all_results[title] = measure(work, Path(folder), args)
        report(all_results[title])
    if args.chart:
        draw(all_results, args.chart)


if __name__ == "__main__":
    main()
