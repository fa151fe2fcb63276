"""The matchers that the search benchmark compares. Each gives one `Run` a threshold."""

import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from paramatch import _kernel
from paramatch.matches import MatchOptions
from paramatch.memory import Library
from paramatch.text.tokens import Tokenizer
from tests.benchmarks.probes import cpu_clock_of, megabytes, time_each

THRESHOLDS = (0.5, 0.7, 0.9)
LIMIT = 5
PEER_PASSES = 5


@dataclass
class Run:
    times: list
    found: list
    """For each query, the similarities of its matches."""
    truth: list | None
    """The same from an exhaustive search, for the first queries."""
    build_seconds: float
    resident: float
    peak: float


def import_tmx(home, tmx):
    with Library(home) as library:
        memory = library.open("benchmark", "en", "fr", paraphrases=[])
        start = time.process_time()
        memory.import_file(tmx)
        return time.process_time() - start, megabytes()[1]


def run_paramatch(home, tables, work, checked, imported, algorithm="exact", read_units=False):
    """Times the way from a query's text to ids, scores, penalties and spans.

    With `read_units` it times `Memory.search`, which also reads the units' text from disk.
    """
    with Library(home) as library:
        start = time.process_time()
        memory = library.open("benchmark", "en", "fr", paraphrases=tables)
        memory.load()
        if "learned" in tables:
            memory.learn()
        seconds = imported[0] + time.process_time() - start
        resident, peak = megabytes()
        memory.save_snapshot()
        scans = list(map(_searcher(memory, min(THRESHOLDS), scan=True), work.queries[:checked]))
        runs = {}
        for threshold in THRESHOLDS:
            memory.unload()  # so that its tokenizer has not seen the queries
            ask = _searcher(memory, threshold, greedy=algorithm == "greedy")
            if read_units:
                ask = partial(_read_matches, memory, MatchOptions(LIMIT, threshold))
            time_each(ask, work.tuning_queries[:100])
            answers, times = time_each(ask, work.queries)
            truth = [[hit for hit in scan if hit[1] >= threshold] for scan in scans]
            if answers[:checked] != truth:
                raise AssertionError(f"with {tables} at {threshold}, a full scan gives other units")
            found, truth = (
                [[hit[1] for hit in hits] for hits in all_] for all_ in (answers, truth)
            )
            runs[threshold] = Run(times, found, truth, seconds, resident, max(peak, imported[1]))
        # Each table's build time then includes reading it.
        memory.configure(memory.settings.changed(paraphrases=[]))
        return runs


def _searcher(memory, threshold, greedy=False, scan=False):
    no_context = (None, None, None)
    options = _kernel.SearchOptions(
        LIMIT, threshold, True, True, False, greedy, no_context, 0, False
    )
    options.full_scan = scan
    kernel = memory.state().index.kernel
    return lambda query: [hit[:2] for hit in kernel.search(query, options)]


def _read_matches(memory, options, query):
    return [(one.id, one.similarity) for one in memory.search(query, options)]


def run_rapidfuzz(sources_file, queries):
    """One character a token, with paramatch's tokens. Tokenising the query is not timed."""
    from rapidfuzz import process
    from rapidfuzz.distance import Levenshtein

    tokenizer, letters = Tokenizer("en"), {}

    def encode(text):
        numbers = (letters.setdefault(word, len(letters)) for word in tokenizer.words(text))
        return "".join(chr(number + 0x800 * (number >= 0xD800)) for number in numbers)

    start = time.process_time()
    with sources_file.open(encoding="utf-8", newline="\n") as lines:
        choices = [encode(line) for line in lines]
    seconds, runs = time.process_time() - start, {}
    for threshold in THRESHOLDS:
        ask = partial(
            process.extract,
            choices=choices,
            scorer=Levenshtein.normalized_similarity,
            limit=LIMIT,
            score_cutoff=threshold - 1e-6,  # it rounds its cutoff to single precision
        )
        answers, times = time_each(ask, [encode(query) for query in queries])
        found = [[hit[1] for hit in hits] for hits in answers]
        runs[threshold] = Run(times, found, None, seconds, *megabytes())
    return runs


def run_systran(binary, sources_file, work, checked):
    """Its tokens are its own, so what it misses is judged by its own exhaustive setting."""
    index = subprocess.Popen(
        [binary, "-a", "index", "-c", sources_file, "-p", "none"], stderr=subprocess.DEVNULL
    )
    seconds, peak = _until_done(index)
    saved = f"{sources_file}.fmi"
    with _systran(binary, saved, min(THRESHOLDS), "--ml", "1", "--mr", "0") as (ask, _):
        scans = [ask(query) for query in work.queries[:checked]]
    runs = {}
    for threshold in THRESHOLDS:
        with _systran(binary, saved, threshold) as (ask, pid):
            time_each(ask, work.tuning_queries[:100])
            # Waking at a pipe is dear on a busy host, and that should not count against it.
            passes = [time_each(ask, work.queries, cpu_clock_of(pid)) for _ in range(PEER_PASSES)]
            found, times = min(passes, key=lambda one: sum(one[1]))
            truth = [[score for score in scan if score >= threshold] for scan in scans]
            runs[threshold] = Run(times, found, truth, seconds, megabytes(pid)[0], peak)
    return runs


def _until_done(process):
    clock, seconds, peak = cpu_clock_of(process.pid), 0, 0
    while process.poll() is None:
        try:
            seconds, peak = clock(), megabytes(process.pid)[1]
        except TypeError:  # it has just ended
            continue
        time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return seconds, peak


@contextmanager
def _systran(binary, index, threshold, *flags):
    command = [
        binary,
        "-a",
        "match",
        "-i",
        index,
        "-N",
        "1",
        "-n",
        str(LIMIT),
        "-f",
        str(threshold),
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, *flags], encoding="utf-8", **pipes) as process:

        def ask(query):
            print(query, file=process.stdin, flush=True)
            return [float(score) for score in process.stdout.readline().split()[::2]]

        yield ask, process.pid
