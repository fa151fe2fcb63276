"""The former home of `paramatch.atomic`."""

from paramatch.atomic import replacing

__all__ = ["replacing"]
