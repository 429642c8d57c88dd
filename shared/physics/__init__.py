"""The physics layer: the only importer of pymunk, so that a new pymunk touches one place."""

from shared.physics.body import ALL, Body, BodyType, Box, Disc, Filter
from shared.physics.space import Contact, Space

__all__ = ["ALL", "Body", "BodyType", "Box", "Contact", "Disc", "Filter", "Space"]
