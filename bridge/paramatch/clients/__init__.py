"""One growing memory for each client, and what is remembered of each OmegaT project."""

from paramatch.clients.confirming import TranslatedSegment
from paramatch.clients.kinds import Kind, Label
from paramatch.clients.projects import Former, Projects, Restored, attached_memories
from paramatch.clients.views import Offer, Project

__all__ = [
    "Former",
    "Kind",
    "Label",
    "Offer",
    "Project",
    "Projects",
    "Restored",
    "TranslatedSegment",
    "attached_memories",
]
