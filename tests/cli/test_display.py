from io import StringIO

from rich.console import Console

from paramatch.cli import display
from paramatch.matches import Difference, Finding, Match, Repair


def test_sure_repairs_guesses_and_what_is_left_differ_without_colour():
    query, source = "Never cut 3 red wires", "Cut 2 blue wires"
    match = Match(
        1, "m", source, "Coupez 2 fils bleus", "Coupez 3 fils rouges", 60, 60, 0.6, 0.6, {}, [], []
    )
    match.repairs = [
        Repair("number", (4, 5), (10, 11), (7, 8), (7, 8), "2", "3", sure=True),
        Repair("phrase", (6, 10), (12, 15), (14, 19), (14, 20), "bleus", "rouges"),
    ]
    match.unrepaired = [Difference("words", (0, 0), (0, 5), suggestion_span=(0, 0))]
    match.findings = [Finding("negation", "The negation is missing.")]
    screen = Console(file=StringIO(), markup=False, color_system=None, width=100)
    screen.print(display.match_card(screen, query, match), display.legend(screen, [match]))
    lines = [line.rstrip() for line in screen.file.getvalue().splitlines()]
    assert lines[3:] == [
        "repaired [!!]Coupez [3] fils [?rouges?]",
        "to edit  add Never",
        "check    The negation is missing.",
        "[a sure repair]  [?a guess?]  [!left to edit!]",
    ]
