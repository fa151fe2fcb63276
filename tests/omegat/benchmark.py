"""Times fifty segments of a held-out legal act in the real OmegaT, with the plugin and without.

Run as `python -m tests.omegat.benchmark`. The memory is all the rest of EUR-Lex.
"""

import argparse
import gzip
import os
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.benchmarks.corpora import DEFAULT_FOLDER, first_of_each_source
from tests.omegat import driver
from tests.omegat.projects import write_project, write_tmx

SEGMENTS = 50
HOUR = 3600


def split(corpora):
    """The job is the start of the last act that has 100 to 200 rows."""
    with gzip.open(corpora / "eurlex.en-fr.tsv.gz", "rt", encoding="utf-8", newline="\n") as lines:
        rows = [line.rstrip("\n").split("\t")[:3] for line in lines]
    sizes = Counter(act for _, _, act in rows)
    held_out = [act for act, size in sizes.items() if 100 <= size <= 200][-1]
    job = first_of_each_source(row[:2] for row in rows if row[2] == held_out)
    memory = first_of_each_source(row[:2] for row in rows if row[2] != held_out)
    return list(job.items())[:SEGMENTS], list(memory.items())


def translate(omegat, job, pictures):
    """Confirm each segment with its real translation, and time the next one's matches."""
    millis = []
    for number, (_, translation) in enumerate(job, start=2):
        omegat.press("Return")
        time.sleep(0.5)  # looking would slow it
        seen = omegat.until(lambda seen, number=number: seen.segment == number, HOUR)
        seen = omegat.until(
            lambda seen: seen.millis or is_unmatched(omegat, seen),
            HOUR,
        )
        millis += [seen.millis] if seen.millis else []
        if pictures:
            omegat.screenshot(pictures / f"{number:02}.png")
        omegat.ask("write", translation)
    return millis


def is_unmatched(omegat, seen):
    if seen.title:
        return "No match" in seen.explanation or "Fragments" in seen.explanation
    return not omegat.ask("searching") and not omegat.see().millis


def measure(label, account, screen, project, job, *, attach=None, pictures=None):
    with driver.OmegaT(account, screen, ["-Xmx4g"]) as omegat:
        omegat.open(project, "connected" if (account.config / "plugins").exists() else "", HOUR)
        if attach:
            omegat.menu("Client of This Project", "Client of this project")
            omegat.click_button(attach)
            omegat.click_button("OK")
            omegat.until(lambda seen: not seen.dialogs)
            omegat.focus()
        # Untimed: the first search, in which OmegaT tokenises its memory, and our learning.
        omegat.until(lambda _: not omegat.ask("searching"), HOUR)
        if omegat.see().title:
            for memory in [attach] if attach else account.memories(project):
                if not account.call("memory.load", memory=memory)["learned_units"]:
                    account.call("memory.learn", memory=memory)
        millis = sorted(translate(omegat, job, pictures))
        print(
            f"{label:<34}{len(millis):>8}{statistics.median(millis):>11.0f}"
            f"{millis[len(millis) * 9 // 10]:>8.0f}{millis[-1]:>8.0f}"
            f"{omegat.ask('heap') / 1e6:>10.0f}{os.getloadavg()[0]:>7.1f}",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot of each segment")
    parser.add_argument("--units", type=int, help="use only the last so many units")
    args = parser.parse_args()
    job, memory = split(args.corpora)
    memory = memory[-args.units :] if args.units else memory
    jar = driver.build()
    print(f"{len(memory):,} units, {len(job)} segments")
    print(f"{'':<34}segments  median ms     p90     max   heap MB   load")
    with tempfile.TemporaryDirectory() as scratch, driver.display() as screen:
        folder = Path(scratch)
        write_tmx(folder / "eurlex.tmx", memory)

        def project(name, has_tm):
            path = write_project(folder / name, ["Start", *(source for source, _ in job)])
            if has_tm:
                (path / "tm" / "eurlex.tmx").hardlink_to(folder / "eurlex.tmx")
            return path

        alone, user = driver.Account(folder / "alone"), driver.Account(folder / "user")
        alone.prefer()
        user.prefer()
        try:
            user.paramatch("setup", "--jar", jar, "--no-autostart")
            user.call("memory.open", name="eurlex", source_lang="en", target_lang="fr")
            user.call("memory.import", memory="eurlex", path=str(folder / "eurlex.tmx"))
            options = {"attach": "eurlex", "pictures": args.pictures}
            measure("paramatch, memory attached", user, screen, project("a", False), job, **options)
            user.call("memory.delete", memory="eurlex")
            measure("paramatch, memory in tm/", user, screen, project("b", True), job)
        finally:
            user.paramatch("stop")
        measure("OmegaT alone, memory in tm/", alone, screen, project("c", True), job)


if __name__ == "__main__":
    main()
