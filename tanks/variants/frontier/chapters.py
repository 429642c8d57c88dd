"""Frontier's chapters."""

from shared.text.i18n import N_

CHAPTERS = (N_("The Marshes"), N_("The Foundry"), N_("The Citadel"))
CHAPTER_LENGTH = 5
SOILS = ("ground_meadow", "ground_plates", "ground_flags")


def chapter_of(number: int) -> int:
    return (number - 1) // CHAPTER_LENGTH
