"""The long form of the durability checks: python -m tests.durability"""

import argparse
import tempfile
from pathlib import Path

from tests.durability import clients, damage, full_disk, kills

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", choices=["kills", "damage", "disk", "clients"])
parser.add_argument("--kills", type=int, default=200)
parser.add_argument("--rounds", type=int, default=2000, help="of damage")
parser.add_argument("--requests", type=int, default=5000, help="for each of the eight clients")
parser.add_argument("--seed", type=int, default=0)
args = parser.parse_args()

CHECKS = {
    "disk": full_disk.run,
    "clients": lambda folder: clients.run(folder, args.requests),
    "kills": lambda folder: kills.run(folder, args.kills, args.seed),
    "damage": lambda folder: damage.run(folder, args.rounds, args.seed),
}
for name, check in CHECKS.items():
    if args.only in (None, name):
        with tempfile.TemporaryDirectory() as folder:
            findings = check(Path(folder))
        print(f"{name}: passed")
        for what, finding in findings.items():
            print(f"  {what}: {finding}", flush=True)
