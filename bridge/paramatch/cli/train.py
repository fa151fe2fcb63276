"""`paramatch train`: tune a metric, or train the thesis's forest or Gupta's SVM."""

import argparse
from pathlib import Path
from statistics import StatisticsError, correlation

from paramatch.cli.common import absolute_table, progress_bar, say, warn
from paramatch.cli.corpus import (
    add_candidates_argument,
    add_corpus_arguments,
    amount,
    positive,
    read_corpus,
)
from paramatch.errors import FileError, InvalidValueError
from paramatch.languages import normalise
from paramatch.metrics import Setup
from paramatch.metrics.names import MODEL_SUFFIX
from paramatch.metrics.pairs import in_turn, read_pairs
from paramatch.metrics.targets import TargetMeasures
from paramatch.progress import Progress
from paramatch.similarity import forest, svm
from paramatch.similarity.hill_climbing import BEST_MATCHES, tune
from paramatch.similarity.trials import Bitext, Prefilter, draw, usable
from paramatch.similarity.verbs import read_verb_classes


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(title="what to train", metavar="KIND", required=True)

    def kind(name: str, summary: str) -> argparse.ArgumentParser:
        subparser = kinds.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(train={"tune": _tune, "forest": _forest, "svm": _svm}[name])
        if name != "svm":
            add_corpus_arguments(subparser, 500)
            add_candidates_argument(subparser)
        if name != "tune":
            subparser.add_argument("--output", type=Path, required=True, metavar="MODEL.npz")
        return subparser

    add = kind(
        "tune", "find a metric's best parameters for a memory, by hill climbing"
    ).add_argument
    add("--metric", required=True, metavar="NAME", help="parameters that it spells out stay fixed")
    add("--restarts", type=positive, default=2, metavar="N", help="from random values (default: 2)")

    add = kind("forest", "combine all metrics to predict a match's usefulness").add_argument
    add("--metric", action="append", metavar="NAME", help="may be repeated (default: the thesis's)")
    add("--trees", type=positive, default=forest.TREES, metavar="N", help="default: %(default)s")
    add("--folds", type=positive, default=0, metavar="N", help="also cross-validate in N folds")

    add = kind("svm", "learn semantic similarity from scored pairs, such as SICK's").add_argument
    add("pairs", type=Path, nargs="+", metavar="PAIRS", help="rows of two segments and a score")
    add("--test", type=Path, metavar="PAIRS", help="report Pearson's r on these")
    add("--language", default="en", metavar="CODE", help="default: en")
    add("--paraphrases", action="append", metavar="TABLE", help="default: builtin")
    add("--verbnet", type=Path, metavar="PATH", help="its XML folder, or a table of verb and class")
    add("--cost", type=amount, default=svm.COST, metavar="C", help="default: %(default)s")
    add("--gamma", type=amount, default=svm.GAMMA, metavar="X", help="default: %(default)s")


def run(args: argparse.Namespace) -> None:
    # Checked first, so that a slip is not reported only after the training.
    if "output" in args:
        if args.output.suffix.lower() != MODEL_SUFFIX:
            raise InvalidValueError("--output", f"a model's name must end in {MODEL_SUFFIX}")
        if not args.output.parent.is_dir():
            raise FileError(args.output.parent, "there is no such folder")
    with progress_bar() as progress:
        report = args.train(args, progress)
    if "output" in args:
        report.append(f"Use it with: --metric {args.output}")
    say("\n".join(report))


def _memory(
    args: argparse.Namespace, progress: Progress
) -> tuple[Prefilter, Setup, TargetMeasures]:
    corpus, source_lang, target_lang = read_corpus(args, progress)
    units = draw(usable(Bitext(unit.source, unit.target) for unit in corpus), args.units)
    setup = Setup(source_lang, mask_numbers=False)
    progress("indexing", 0, 0)
    measures = TargetMeasures(target_lang, [unit.target for unit in units])
    return Prefilter(units, setup, args.candidates), setup, measures


def _tune(args: argparse.Namespace, progress: Progress) -> list[str]:
    prefilter, setup, measures = _memory(args, progress)
    trials = prefilter.own_trials(args.queries, progress)
    climb = tune(args.metric, setup, trials, measures.ter, args.restarts, progress)
    return [
        f"Tried {climb.settings_tried} settings, with {len(trials):,} queries.",
        f"Mean TER of the {BEST_MATCHES} best matches' targets (lower is better):",
        "  queries tuned on  {:.4f} → {:.4f}".format(*climb.tuning_cost),
        "  the other third   {:.4f} → {:.4f}".format(*climb.checking_cost),
        f"Use it with: --metric {climb.name}",
    ]


def _forest(args: argparse.Namespace, progress: Progress) -> list[str]:
    prefilter, setup, measures = _memory(args, progress)
    trained = forest.train_forest(
        prefilter.own_trials(args.queries, progress),
        [unit.source for unit in prefilter.units],
        measures.meteor,
        args.metric or forest.default_metrics(setup.language),
        setup,
        trees=args.trees,
        folds=args.folds,
        progress=progress,
    )
    trained.model.save(args.output)
    report = [f"Grew {args.trees} trees on {trained.pairs:,} matches. Importance of the features:"]
    ranked = sorted(trained.importances.items(), key=lambda item: -item[1])
    report += [f"  {share:6.1%}  {name}" for name, share in ranked]
    if trained.cross_validated is not None:
        report.append(
            f"Pearson's r with METEOR, in {args.folds} folds: {trained.cross_validated:.3f}"
        )
    return report


def _svm(args: argparse.Namespace, progress: Progress) -> list[str]:
    pairs = [pair for path in args.pairs for pair in read_pairs(path, scored=True)]
    tests = list(read_pairs(args.test, scored=True)) if args.test else []
    verbs = read_verb_classes(args.verbnet) if args.verbnet else {}
    if not verbs:
        warn("without --verbnet, the verb feature sees only whether two verbs are the same")
    setup = Setup(normalise(args.language), mask_numbers=False)
    tables = list(map(absolute_table, args.paraphrases or ["builtin"]))
    model = svm.train_svm(
        pairs, setup, tables, verbs, cost=args.cost, gamma=args.gamma, progress=progress
    )
    model.save(args.output)
    report = [f"Trained on {len(pairs):,} pairs."]
    if args.test:
        metric = svm.Svm(model, setup)
        predicted = [
            metric.score(p.query, p.stored) for p in in_turn(tests, metric.expect, progress)
        ]
        try:
            r = f"{correlation(predicted, [pair.score for pair in tests]):.4f}"
        except StatisticsError as error:
            r = f"undefined ({error})"
        report.append(f"Pearson's r on {len(tests):,} test pairs: {r}")
    return report
