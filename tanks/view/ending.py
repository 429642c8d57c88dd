"""The end of a campaign: a lap of honour round the crystal, under fireworks."""

from math import cos, sin, tau

from PIL import Image

from resources import palette
from shared.app.game.end import EndScreen
from shared.app.game.screen import GameScreen
from shared.commands import Direction
from shared.desktop.actions import Action, Pointer
from shared.draw.canvas import SCREEN, Canvas
from shared.rules.geometry import Point, Rect
from shared.rules.rng import Rng
from shared.text.i18n import N_, _
from shared.ui.screen import Hint, Screen
from shared.world import TICK_RATE
from tanks.view import looks, painter
from tanks.view.campaign import world_of
from tanks.view.variant_view import view_of

# The left half, in blocks; the last column is the middle.
GARDEN = (
    "%%%~~%%.#..",
    "%%~~~%.....",
    "%~~~%..#.#@",
    "%~~%...#...",
    "%%~%...#.#@",
    "%%%%%......",
    "%%%%%%%.#..",
)
NIGHTFALL = (104, 108, 156, 255)  # a tint, so that the fireworks stand out
ZOOM = 4
STAGE = Rect(0, 152, SCREEN.width, 448)
LAP = Rect(104, 24, 128, 64)  # garden px
CRYSTAL = LAP.centre
PARADE_SPEED = 45  # px/s
PARADE_GAP = 26  # px
FIREWORK_SECONDS = 1.6
FIREWORK_LANES = (48, 208, 128, 288, 88, 248)  # garden px; neighbours in time are far apart
FIREWORK_COLOURS = (palette.GOLD, palette.PINK, palette.MINT, palette.ICE, palette.CORAL)
LINE_SECONDS = 4.0
STORY = looks.Story(
    N_("Campaign complete"),
    (
        N_("The last engine coughs, and the field falls quiet."),
        N_("Through every shell and every siege, the crystal never went dark."),
        N_("Tomorrow there are walls to mend. Tonight, there are fireworks."),
        N_("Thank you for playing."),
    ),
)


def _garden() -> Image.Image:
    blocks = [half + half[-2::-1] for half in GARDEN]
    return painter.landscape(painter.chips_of_blocks(blocks))


def _on_the_lap(distance: float) -> tuple[Point, Direction]:
    """A place on the lap, which runs clockwise from the bottom left."""
    distance %= 2 * (LAP.width + LAP.height)
    x, y = LAP.left, LAP.bottom
    for way in Direction:
        run = min(distance, LAP.width if way.dx else LAP.height)
        x, y, distance = x + way.dx * run, y + way.dy * run, distance - run
        if distance <= 0:
            break
    return (x, y), way


class Ending(Screen):
    open_to_phones = True
    animated = appears_by_itself = True
    music = None

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game.shell)
        self._game, self._world = game, world_of(game.run)
        self._garden = _garden()
        self._age = 0.0
        self._story = (self._world.is_ours and view_of(self._world.variant).story) or STORY
        game.settle()
        self.shell.audio.play("tanks/ending")

    def hints(self) -> list[Hint]:
        return [
            Hint(_("Continue"), self._finish, Action.CONFIRM),
            Hint("", self._finish, Action.BACK, hidden=True),
        ]

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "down":
            self._finish()

    def on_update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(SCREEN, palette.INK)
        left = STAGE.centre[0] - CRYSTAL[0] * ZOOM
        with canvas.zoomed((left, STAGE.bottom), ZOOM, clip=STAGE):
            canvas.picture(self._garden, CRYSTAL, tint=NIGHTFALL)
            self._draw_parade(canvas)
            canvas.picture(looks.crystal_picture(int(self._age * TICK_RATE)), CRYSTAL)
            for rocket in range(len(FIREWORK_LANES)):
                self._draw_firework(canvas, rocket)
        for edge in (STAGE.bottom - 8, STAGE.top):
            canvas.tiled("tanks/hazard", Rect(0, edge, SCREEN.width, 8), 2)
        title, story = _(self._story.title), self._story.lines
        canvas.label(title, (SCREEN.centre[0], 664), palette.GOLD, 7)
        line, shown_for = divmod(self._age, LINE_SECONDS)
        words = _(story[min(int(line), len(story) - 1)])
        colour = palette.faded(palette.WHITE, 1 if line >= len(story) else 2 * shown_for)
        canvas.text(words, Rect(40, 48, 1200, 88), colour, 3, align="centre")

    def _draw_parade(self, canvas: Canvas) -> None:
        players = self._world.state.players
        for seat, player in enumerate(players):
            distance = self._age * PARADE_SPEED + PARADE_GAP * (len(players) - seat)
            at, way = _on_the_lap(distance)
            colour = self._game.field.colours[seat]
            canvas.picture(looks.player_picture(colour, player.stars, way, int(distance)), at)
        for truck in range(self._story.trucks):
            distance = self._age * PARADE_SPEED - PARADE_GAP * truck
            at, way = _on_the_lap(distance)
            canvas.picture(f"tanks/truck_{way}_{int(distance) % looks.TREAD_FRAMES}", at)

    def _draw_firework(self, canvas: Canvas, rocket: int) -> None:
        volley, age = divmod(self._age / FIREWORK_SECONDS + rocket / len(FIREWORK_LANES), 1)
        rng = Rng.seeded(int(volley), rocket)
        x, y = FIREWORK_LANES[rocket] + rng.uniform(-12, 12), rng.uniform(36, 92) - 10 * age**2
        colour = palette.faded(rng.choice(FIREWORK_COLOURS), 3 * (1 - age))
        reach = rng.uniform(22, 36) * (1 - (1 - age) ** 3)
        for ray in range(16):
            across, up = reach * cos(tau * ray / 16), reach * sin(tau * ray / 16)
            for along, side in ((1, 2), (0.92, 2), (0.85, 1), (0.78, 1), (0.7, 1), (0.4, 1)):
                spark = Rect(round(x + across * along), round(y + up * along), side, side)
                canvas.rect(spark, palette.WHITE if age < 0.12 else colour)

    def _finish(self) -> None:
        self.music = self._game.music
        self.shell.screens.push(victory(self._game))


def victory(game: GameScreen) -> EndScreen:
    score = _("Score: {score:,}").format(score=game.run.world.score)
    return EndScreen(game, _("Victory!"), score, retry=_("Play again"))
