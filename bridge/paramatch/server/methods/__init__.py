"""The methods that clients call. Importing a module registers its own."""

from paramatch.server.methods import daemon, memories, paraphrases, searching, units
from paramatch.server.service import METHODS

__all__ = ["METHODS", "daemon", "memories", "paraphrases", "searching", "units"]
