"""Tank Battle's blocking rule beside the one that tutorials give."""

from itertools import combinations

from demos import mistakes
from demos.controls import Choice, Handle
from demos.diagram import Artwork, Picture, Readout
from demos.experiment import Experiment
from demos.scene import Source
from shared.commands import Direction
from shared.rules.blocking import AllPairs, Mover, has_room, try_move
from shared.rules.geometry import Rect, intersection
from shared.rules.overlay import BoxFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

FIELD = Rect(0, 0, 210, 112)
SIZE = 16  # px
STRIDE = 4  # px a move: longer than in the game, so that a proposal can be seen
STEEL = Rect(151, 24, 16, 64)
EDGES = (Rect(-16, 0, 16, 112), Rect(210, 0, 16, 112), Rect(0, -16, 210, 16), Rect(0, 112, 210, 16))
LOOKS = ("basic", "power", "player1_0")
LETTERS = "ABC"

TUTORIAL, OURS = range(2)
PILE_UP, BLOCKED_LEADER = range(2)
# The tanks ahead of the learner's, as centres and headings.
AHEAD = {
    PILE_UP: (((104, 98), Direction.DOWN), ((104, 14), Direction.UP)),
    BLOCKED_LEADER: (((84, 56), Direction.RIGHT),),
}


class Blocking(Experiment):
    name = "blocking"
    title = N_("Blocking tanks")
    terms = N_("move and test, kinematic movers")
    lesson = N_(
        "A tank proposes a rect, and is blocked if that is taken. The WRONG tutorial rule tests "
        "proposals only against each other. Ours tests against where the others really are."
    )
    try_this = N_("Watch both set-ups go wrong, then switch to our rule and try to break it.")
    in_practice = N_(
        "Move one thing at a time, a pixel at a time, and stop only the mover. Then overlaps "
        "cannot begin."
    )
    legend = (
        (Role.PROPOSED, N_("A proposed rect")),
        (Role.BLOCKED, N_("A refused proposal")),
        (Role.WRONG, N_("Where tanks have overlapped")),
    )
    controls = (
        Choice("rule", N_("Rule"), (N_("Tutorial (wrong)"), N_("Ours"))),
        Choice("set_up", N_("Set-up"), (N_("Pile-up"), N_("Blocked leader"))),
    )
    field = FIELD
    handles = (Handle((19, 56), Rect(10, 10, 56, 92)),)
    sources = (try_move, has_room, mistakes.tutorial_blocking)
    ghost = "tanks/player1_0_right_0"
    length = 30
    pace = 0.1
    top_pace = 2

    @property
    def chosen_source(self) -> Source:
        return mistakes.tutorial_blocking if self.settings["rule"] == TUTORIAL else try_move

    def set_up(self) -> None:
        starts = (*AHEAD[self.settings["set_up"]], (self.points[0], Direction.RIGHT))
        self.tanks = [Mover(i, Rect.around(*at, SIZE, SIZE)) for i, (at, _h) in enumerate(starts)]
        self.headings = [heading for _at, heading in starts]
        self.worst_overlap = 0.0  # px²
        self._worst_places: list[Rect] = []

    def run_experiment_tick(self) -> None:
        walls, blocked = (STEEL, *EDGES), sum(tank.blocked for tank in self.tanks)
        if self.settings["rule"] == TUTORIAL:
            moves = [(way.dx * STRIDE, way.dy * STRIDE) for way in self.headings]
            mistakes.tutorial_blocking(self.tanks, moves, walls)
        else:
            for _pixel in range(STRIDE):
                for tank, way in zip(self.tanks, self.headings, strict=True):
                    try_move(tank, way.dx, way.dy, AllPairs(self.tanks, walls))
        if self.overlap > self.worst_overlap:
            self.worst_overlap, self._worst_places = self.overlap, self.overlaps()
        if sum(tank.blocked for tank in self.tanks) > blocked:
            self.announce("hit")

    def overlaps(self) -> list[Rect]:
        shared = (intersection(a.rect, b.rect) for a, b in combinations(self.tanks, 2))
        return [rect for rect in shared if rect]

    @property
    def overlap(self) -> float:
        return sum(rect.width * rect.height for rect in self.overlaps())

    def poses(self) -> list[list[float]]:
        return [list(tank.rect.centre) for tank in self.tanks]

    def pictures(self) -> list[Artwork]:
        looks = (*LOOKS[: len(self.tanks) - 1], LOOKS[-1])
        blocks = range(int(STEEL.bottom) + 8, int(STEEL.top), 16)
        return [
            *super().pictures(),
            *(Picture("tanks/steel", (STEEL.centre[0], y)) for y in blocks),
            *(
                Picture(
                    f"tanks/{look}_{way}_{0 if tank.blocked else self.age % 3}", tank.rect.centre
                )
                for tank, way, look in zip(self.tanks, self.headings, looks, strict=True)
            ),
        ]

    def overlay(self) -> list[Figure]:
        # Once a tank has driven right through, the mark stays where it was deepest.
        places = self.overlaps() or self._worst_places
        figures: list[Figure] = [BoxFigure(rect, Role.WRONG, filled=True) for rect in places]
        for tank, way in zip(self.tanks, self.headings, strict=True):
            role = Role.BLOCKED if tank.blocked else Role.PROPOSED
            if tank.proposed:
                # A granted proposal is where the tank now is, so draw its next one.
                ahead = tank.rect.moved(way.dx * STRIDE, way.dy * STRIDE)
                figures.append(BoxFigure(tank.proposed if tank.blocked else ahead, role))
            x, y = tank.rect.centre
            at = (x - 13, y) if tank is self.tanks[-1] else (x + 13 * abs(way.dy), y + 13 * way.dx)
            figures.append(LabelFigure(at, LETTERS[tank.id], role))
        return figures

    def readouts(self) -> list[Readout]:
        lines = []
        for tank in self.tanks:
            x, y = tank.rect.centre
            where = _("at ({x:g}, {y:g})").format(x=x, y=y)
            if tank.proposed and tank.blocked:
                x, y = tank.proposed.centre
                where += _(", refused ({x:g}, {y:g})").format(x=x, y=y)
            flag = (_("blocked"), Role.BLOCKED) if tank.blocked else (_("free"), Role.CLEAR)
            lines.append(Readout(_("Tank {letter}").format(letter=LETTERS[tank.id]), where, *flag))
        result = (_("wrong"), Role.WRONG) if self.worst_overlap else (_("correct"), Role.CLEAR)
        inside = _("{0:g} px² now, {1:g} px² at worst").format(self.overlap, self.worst_overlap)
        return [*lines, Readout(_("Overlap"), inside, *result)]
