"""What the tests of every download share."""

import os
import subprocess
import sys
from pathlib import Path

from paramatch import __version__

SOURCE = Path(__file__).resolve().parents[2]
WORK = SOURCE / "build" / "downloads"
CORPUS = [
    (f"{subject} can {verb} {thing} {when}.", f"{sujet} peut {verbe} {chose} {quand}.")
    for subject, sujet in [("The user", "L’utilisateur"), ("The server", "Le serveur")]
    for verb, verbe in [("open", "ouvrir"), ("close", "fermer"), ("print", "imprimer")]
    for thing, chose in [
        ("the file", "le fichier"),
        ("the report", "le rapport"),
        ("the folder", "le dossier"),
        ("the button", "le bouton"),
        ("the ticket", "le billet"),
        ("the directory", "le répertoire"),
    ]
    for when, quand in [
        ("today", "aujourd’hui"),
        ("slowly", "lentement"),
        ("tomorrow", "demain"),
        ("again", "encore"),
        ("here", "ici"),
        ("quickly", "rapidement"),
    ]
] + [("Send the file to 3 clients.", "Envoyez le fichier à 3 clients.")]
# Its number is carried over by rule, and its noun only by what was learned.
QUERY, REPAIRED = "Send the report to 12 clients.", "Envoyez le rapport à 12 clients."


def download(target, suffix):
    """The one that $PARAMATCH_DOWNLOAD names, or else one that is built now."""
    if named := os.environ.get("PARAMATCH_DOWNLOAD"):
        return Path(named).resolve()
    subprocess.run([sys.executable, SOURCE / "packaging" / "make.py", target], check=True)
    return SOURCE / "dist" / f"paramatch-{__version__}-{target}{suffix}"


def write_corpus(path):
    path.write_text("".join(f"{source}\t{target}\n" for source, target in CORPUS), encoding="utf-8")
    return path


def read_corpus(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [tuple(line.split("\t")[:2]) for line in lines[1:]]  # below the languages
