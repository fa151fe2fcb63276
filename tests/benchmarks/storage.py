"""CPU time of the work on a large memory, and with many: python -m tests.benchmarks.storage"""

import argparse
import resource
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from paramatch.memory import Filter, Library, TermChange, budget, concordance, match, upkeep
from paramatch.units import Unit
from tests.benchmarks.corpora import DEFAULT_FOLDER, scale_set, write_tmx
from tests.benchmarks.probes import in_new_process, megabytes


@contextmanager
def timed(what):
    start = time.process_time()
    yield
    print(f"{what}: {(time.process_time() - start) * 1000:,.0f} ms", flush=True)


def write_units(path, corpora, units):
    write_tmx(path, scale_set(corpora).pairs[:units])


def large_memory(folder):
    with Library(folder / "large") as library:
        memory = library.open("m", "en", "fr")
        with timed("import"):
            print(f"{memory.import_file(folder / 'large.tmx').added:,} units")
        with timed("a page of 100"):
            memory.browse(before=memory.count() // 2)
        for text in ("règlement", "nulle part écrit"):
            with timed(f"a page with {text!r}"):
                memory.browse(Filter(text=text))
        with timed("conflicts"):
            memory.conflicts()
        with timed("first concordance"):
            concordance([memory], "immovable property")
        with timed("first loose concordance"):
            concordance([memory], "immovab*", loose=True)
        for text in ("immovable property tax", "terminat* lease", "of the of the of the"):
            with timed(f"loose {text!r}"):
                concordance([memory], text, loose=True)
        with timed("a correction"):
            memory.replace(1000, Unit("Open the file", "Ouvrez le fichier"))
        with timed("replacing a term"):
            edit = memory.editor.replace_term(TermChange("règlement", "texte"))
        with timed(f"undoing that, in {edit.units:,} units"):
            memory.editor.undo(edit.undo)
        with timed("a verified backup"):
            library.backup("m", folder / "backup")
        with timed("compacting"):
            memory.writer.compact(only_if_quick=False)
        print(f"estimated {budget.estimated_bytes(memory) >> 20} MB, resident {megabytes()[0]:.0f}")


def start(home, label):
    with timed(f"start, {label}"), Library(home) as library, upkeep.Upkeep(library):
        time.sleep(2)
    with Library(home) as library, timed(f"list, {label}"):
        library.list()


def many_memories(folder, count):
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    names = [f"m{number}" for number in range(count)]
    with Library(folder / "many") as library, upkeep.Upkeep(library, ram_mb=200):
        for name in names:
            library.open(name, "en", "fr", paraphrases=[]).add([Unit("one", name)])
        assert all(match([library.get(name)], "one")[0].target == name for name in names)
        print(f"{count:,} memories under 256 open files: {megabytes()[1]:.0f} MB at the peak")
    start(folder / "none", "no memories")
    start(folder / "many", f"{count:,} memories")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", default=DEFAULT_FOLDER)
    parser.add_argument("--units", type=int, default=1_000_000)
    parser.add_argument("--memories", type=int, default=2000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.units:
            in_new_process(write_units, Path(scratch, "large.tmx"), args.corpora, args.units)
            in_new_process(large_memory, Path(scratch))
        if args.memories:
            in_new_process(many_memories, Path(scratch), args.memories)
