"""Arcade's course and its first state, for laying out a test."""

from down100.rules.world import Down100World
from down100.variants.arcade.rules import Arcade, ArcadeCourse
from shared.world import Options


def arcade_course(difficulty):
    return ArcadeCourse(Options(difficulty=difficulty))


def undealt(players, difficulty):
    """The first state of a classic Arcade shaft, for `arcade_world`."""
    return Arcade().set_up(Options(0, players, difficulty, {"layout": "classic"}))


def arcade_world(state):
    return Down100World(state, Arcade())
