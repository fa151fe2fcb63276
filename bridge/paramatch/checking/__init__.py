"""The one judge of a translation: of a pair, a delivery or a whole memory."""

from paramatch.checking.judge import Checked, check, check_all, check_memory

__all__ = ["Checked", "check", "check_all", "check_memory"]
