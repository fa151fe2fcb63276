"""One growing memory for each client, and what is remembered of each OmegaT project."""

from paramatch.clients.confirming import TranslatedSegment
from paramatch.clients.kinds import Kind, Label
from paramatch.clients.projects import Former, Projects, attached_memories
from paramatch.clients.views import Offer, Project

__all__ = [
    "Former",
    "Kind",
    "Label",
    "Offer",
    "Project",
    "Projects",
    "TranslatedSegment",
    "attached_memories",
]
