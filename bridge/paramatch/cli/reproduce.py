"""`paramatch reproduce`: the papers' automatic evaluations, on a memory of the user's."""

import argparse

from paramatch.cli import common
from paramatch.cli.corpus import (
    add_candidates_argument,
    add_corpus_arguments,
    positive,
    read_corpus,
)
from paramatch.evaluation.papers.metric_comparison import comparison_tables
from paramatch.evaluation.papers.paraphrase_retrieval import paraphrase_tables
from paramatch.evaluation.papers.sample import Sample, divide
from paramatch.evaluation.papers.semantic_retrieval import semantic_table
from paramatch.evaluation.papers.tables import Table
from paramatch.metrics import BASE_METRICS, build_metric
from paramatch.metrics.extras import require
from paramatch.progress import Progress
from paramatch.similarity.forest import TREES, Forest, default_metrics, train_forest
from paramatch.similarity.trials import Prefilter


def configure(parser: argparse.ArgumentParser) -> None:
    experiments = parser.add_subparsers(title="experiments", metavar="EXPERIMENT", required=True)

    def experiment(name: str, summary: str, queries: int) -> argparse.ArgumentParser:
        subparser = experiments.add_parser(name, help=summary, description=summary)
        add_corpus_arguments(subparser, queries)
        subparser.add_argument("--json", action="store_true", help="print JSON, not Markdown")
        return subparser

    gupta = experiment("paraphrases", "Gupta's Tables 4 to 8: retrieval with paraphrases", 25_000)
    gupta.set_defaults(experiment=_paraphrases)
    add = gupta.add_argument
    add(
        "--paraphrases", action="append", metavar="TABLE", help="a path, builtin (default), learned"
    )
    add("--min-rule-score", type=float, metavar="X", help="leave out a table's weaker rules")
    add("--guards", action="store_true", help="apply paramatch's guards, which the paper lacks")

    svm = experiment("svm", "Gupta's Table 17: the SVM against edit distance", 2500)
    svm.set_defaults(experiment=_svm)
    add_candidates_argument(svm)
    svm.add_argument("--model", required=True, help="from `paramatch train svm`, or any metric")

    thesis = experiment("metrics", "Šoštarić's Tables 1 and 2: every metric", 1000)
    thesis.set_defaults(experiment=_metrics)
    add_candidates_argument(thesis)
    add = thesis.add_argument
    add("--metric", action="append", metavar="NAME", help="may be repeated (default: the thesis's)")
    add("--forest", type=positive, metavar="N", help="add ALL, trained on N queries of the memory")
    add("--trees", type=positive, default=TREES, metavar="N", help=f"of ALL (default: {TREES})")


def run(args: argparse.Namespace) -> None:
    with common.progress_bar() as progress:
        sample = divide(*read_corpus(args, progress), args.units, args.queries)
        tables = args.experiment(args, sample, progress)
    sizes = {"units": len(sample.units), "queries": len(sample.queries)}
    if args.json:
        common.print_json({**sizes, "tables": tables})
        return
    common.say("{units:,} units in the memory, {queries:,} held-out queries.".format(**sizes))
    for table in tables:
        common.say(f"\n{table.markdown()}")


def _paraphrases(args: argparse.Namespace, sample: Sample, progress: Progress) -> list[Table]:
    tables = tuple(map(common.absolute_table, args.paraphrases or ["builtin"]))
    settings = {"paraphrases": tables, "min_rule_score": args.min_rule_score}
    return paraphrase_tables(sample, settings, guards=args.guards, progress=progress)


def _svm(args: argparse.Namespace, sample: Sample, progress: Progress) -> list[Table]:
    metric = build_metric(args.model, sample.setup)
    return [semantic_table(sample, metric, args.candidates, progress)]


def _metrics(args: argparse.Namespace, sample: Sample, progress: Progress) -> list[Table]:
    require("scipy.stats", "studies")  # before the slow part
    names = args.metric or default_metrics(sample.source_lang)
    if names is BASE_METRICS:
        common.warn(f"no spaCy model parses {sample.source_lang!r}, so only words are compared")
    metrics = {name: build_metric(name, sample.setup) for name in names if name != "lev"}
    progress("indexing", 0, 0)
    prefilter = Prefilter(sample.units, sample.setup, args.candidates)
    if args.forest:
        trained = train_forest(
            prefilter.own_trials(args.forest, progress),
            [unit.source for unit in sample.units],
            sample.measures.meteor,
            names,
            sample.setup,
            trees=args.trees,
            progress=progress,
        )
        metrics["all"] = Forest(trained.model, sample.setup)
    return comparison_tables(sample, prefilter.trials(sample.queries, progress), metrics, progress)
