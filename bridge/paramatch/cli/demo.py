"""`paramatch demo`: plain and paraphrase matches side by side, on a small sample."""

import argparse

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from paramatch.cli import display
from paramatch.cli.common import console, printable
from paramatch.matches import Match, MatchOptions
from paramatch.memory import Memory, match
from paramatch.units import Unit

THRESHOLD = 0.7
SIDE_BY_SIDE_COLUMNS = 80

UNITS = {
    "Prior to delivery, the seller shall inspect the goods in accordance with this contract.": (
        "Avant la livraison, le vendeur inspecte les marchandises conformément au présent contrat."
    ),
    "In the event of delay, inform the buyer without delay.": (
        "En cas de retard, informez l'acheteur sans délai."
    ),
    "In order to change the colour, press the centre button.": (
        "Pour changer la couleur, appuyez sur le bouton central."
    ),
    "Payment is due within 30 days, as laid down in Article 4.": (
        "Le paiement est exigible dans les 30 jours, comme le prévoit l'article 4."
    ),
    "The buyer shall return the goods on request.": (
        "L'acheteur restitue les marchandises sur demande."
    ),
    "The seller shall bear the cost of transport.": "Le vendeur supporte les frais de transport.",
    "Press the left button to open the menu.": "Appuyez sur le bouton gauche pour ouvrir le menu.",
    "This contract is governed by French law.": "Ce contrat est régi par le droit français.",
}
SEGMENTS = {
    "Before delivery, the seller shall inspect the goods pursuant to this contract.": (
        "Other words, the same translation"
    ),
    "To change the color, press the center button.": "American spelling",
    "Payment is due within 45 days, as set out in Article 7.": "New numbers go into the target",
    "The buyer may return the goods upon request.": '"May" is no paraphrase of "shall"',
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", nargs="?", help="try a segment of your own")


def run(args: argparse.Namespace) -> None:
    screen = console()
    screen.print(
        f"A memory of {len(UNITS)} English-French units, searched at {THRESHOLD:.0%}.",
        display.marked(screen, "A difference", [((2, 12), display.DIFFERS)]) + ",",
        display.marked(screen, "a paraphrase", [((2, 12), display.PARAPHRASED)]) + ".",
    )
    with Memory.temporary("en", "fr") as memory:
        memory.add(Unit(source, target) for source, target in UNITS.items())
        for text, point in ({args.text: "Your segment"} if args.text else SEGMENTS).items():
            screen.line()
            screen.rule(Text(point, "bold"), align="left", style="dim")
            _compare(screen, memory, text)
    screen.print(
        "\nOn your own memory:\n"
        '  paramatch match --tm FILE --source-lang en --target-lang fr "TEXT"\n'
        "In OmegaT:\n"
        "  paramatch setup"
    )


def _compare(screen: Console, memory: Memory, text: str) -> None:
    columns = []
    for heading, uses_paraphrases in (("Plain match", False), ("With paraphrases", True)):
        options = MatchOptions(
            limit=1, min_similarity=0.3, use_paraphrases=uses_paraphrases, repair=uses_paraphrases
        )
        columns.append(_column(screen, heading, text, match([memory], text, options)))
    if screen.width < SIDE_BY_SIDE_COLUMNS:
        return screen.print(*columns)
    table = Table.grid(padding=(0, 3), expand=True)
    table.add_column(ratio=1)
    table.add_column(ratio=1)
    table.add_row(*columns)
    return screen.print(table)


def _column(screen: Console, heading: str, text: str, found: list[Match]) -> RenderableType:
    if not found:
        return Group(Text(f"{heading}: none"), display.labelled([("new", Text(printable(text)))]))
    verdict = "" if found[0].similarity >= THRESHOLD else ", so it is missed"
    title = Text.assemble(f"{heading}: ", (f"{found[0].score}%", "bold"), verdict)
    return Group(title, display.match_card(screen, text, found[0]))
