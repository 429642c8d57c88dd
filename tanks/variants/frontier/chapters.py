"""Frontier's chapters."""

from shared.text.i18n import N_
from shared.world import Difficulty

CHAPTERS = (N_("The Marshes"), N_("The Foundry"), N_("The Citadel"))
CHAPTER_LENGTH = 5
SOILS = ("ground_meadow", "ground_plates", "ground_flags")

_RELEASED = """
    c3eb325c 51e3f207 f9e9e0c1 ac5fa4a0  d07097d2 152604d8 a305bda0 12c71a8e
    552fc701 af1d55a6 b4a2c929 169a5e24  1eab2bf6 d3cbb531 c93902cf 7a4c110e
    f203177c 8fcdf66e 246eb65d 46b325ea  e0eb9631 45216325 e9a0938f c2059069
    9b23ad91 b2abb89d 5a43c2d0 9958b03b  0e367d2e 144fca9f b708dcbd c2519423
    7f334186 73488aba 9bc6b1ef 996ef5d8  644c5937 424c0851 44e7c193 36f9296f
    33642709 723d07fb a5a5f698 d5f0d539  e8ed1b02 72cfdea3 108cf51a 78043271
    edd000d5 e6bc920d e69acb8c 03a48ca7  e6b06465 ec77a31c b65e4751 2cd69ee8
    d58831ca 2c3d18b7 61409409 caba250c
""".split()  # noqa: SIM905
RELEASED_AS = {
    _RELEASED[at]: dict(
        zip(Difficulty, ("1-b84e80db-" + end for end in _RELEASED[at + 1 : at + 4]), strict=True)
    )
    for at in range(0, len(_RELEASED), 4)
}
"""From each stage's rules version to the one that 2.0 stored for it, by difficulty."""


def chapter_of(number: int) -> int:
    return (number - 1) // CHAPTER_LENGTH
