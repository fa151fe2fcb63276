"""How long calls report their progress and learn that they are cancelled."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with (stage, done, total). It may raise `CancelledError` to stop the work."""


def silent(stage: str, done: int, total: int) -> None:
    """Report nothing."""
