"""How to play: the goal, and a moving picture of each thing in the shaft."""

from __future__ import annotations

from down100.rules import tuning
from down100.rules.platforms import Kind
from down100.view import poses
from down100.view.scenery import draw_close_up
from down100.view.themes import THEMES
from resources import palette
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.geometry import Rect
from shared.i18n import _
from shared.ui import widgets
from shared.ui.menu_screens import PagesScreen
from shared.ui.shell import Shell
from shared.world import TICK, TICK_RATE

_LOOP = 90  # ticks that each little scene lasts
_DROP = 16  # ticks of falling before a landing
_FLIP_LOOP = _DROP + tuning.FLIP_HOLD + tuning.FLIP_OPEN
_SKEWERED = 44  # ticks of rising before the ceiling is met
_WINDOW = (216, 180)  # px
_INTRO = 104  # px tall


def _cards() -> list[tuple[Kind | None, str, str]]:
    """None stands for the ceiling."""
    heal, spikes, ceiling = tuning.LANDING_HEAL, tuning.SPIKE_DAMAGE, tuning.CEILING_DAMAGE
    return [
        (Kind.PLAIN, _("Plain"), _("Any landing but spikes gives {life} life.").format(life=heal)),
        (Kind.BELT_RIGHT, _("Belt"), _("Carries you along. You can still walk against it.")),
        (Kind.SPRING, _("Spring"), _("Throws you up. Beware of it near the ceiling.")),
        (Kind.FLIP, _("Flip floor"), _("Holds for a moment, then tips you off.")),
        (Kind.SPIKES, _("Spikes"), _("Each landing costs {life} life.").format(life=spikes)),
        (None, _("Ceiling"), _("Costs {life} life, and knocks you down.").format(life=ceiling)),
    ]


def _fallen(ticks: float) -> float:
    return tuning.GRAVITY * (ticks * TICK) ** 2 / 2


def _draw_scene(canvas: Canvas, kind: Kind | None, seat: int, ticks: int) -> None:
    """The origin is the middle of the platform's top."""
    since = ticks % (_FLIP_LOOP if kind is Kind.FLIP else _LOOP) - _DROP  # ticks since he landed
    x = feet = top = 0.0
    pose, timer, falling = f"idle_{ticks // 24 % 2}", 0, f"fall_{ticks // 5 % 2}"
    if kind is None:
        top = feet = (since - 12) * 0.6
        if since > _SKEWERED:
            pose, feet = "hurt", 17 - _fallen(since - _SKEWERED) / 3
    elif kind is Kind.SPRING:
        flight = 2 * round((2 * tuning.SPRING_HEIGHT / tuning.GRAVITY) ** 0.5 * TICK_RATE)
        timer = 1 + ticks % (tuning.SPRING_HOLD + flight)
        from_peak = timer - tuning.SPRING_HOLD - flight / 2
        feet = max(-5, tuning.SPRING_HEIGHT - _fallen(from_peak)) * 0.7
        pose = "land" if feet <= 0 else "rise" if from_peak < 0 else falling
    elif since < 0:
        pose, feet = falling, (_fallen(_DROP) - _fallen(_DROP + since)) * 1.4
    elif kind is Kind.BELT_RIGHT:
        x = since * TICK * tuning.BELT_SPEED
    elif kind is Kind.FLIP:
        timer = since + 1
        if since > tuning.FLIP_HOLD:
            pose, feet = falling, -_fallen(since - tuning.FLIP_HOLD)
    elif kind is Kind.SPIKES:
        pose = "hurt"
    elif since < 6:
        pose = "land"
    else:
        canvas.picture("down100/heart_small", (0, 36 + min(since, 24) / 2))
    x -= 40 * (kind is Kind.BELT_RIGHT)
    shown = kind or Kind.PLAIN
    dx, dy = poses.platform_offset(shown, timer)
    middle = (dx, top + dy - tuning.PLATFORM_HEIGHT / 2)
    canvas.picture(poses.platform_picture(shown, ticks, timer), middle)
    canvas.picture(poses.hero_picture(seat, pose), (x, feet + tuning.HERO_SIZE / 2))


class Help(PagesScreen):
    animated = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, _("How to play"), [("", self._draw_page)])
        self._seconds = 0.6

    def on_update(self, seconds: float) -> None:
        self._seconds += seconds

    def _draw_page(self, canvas: Canvas, box: Rect) -> None:
        caps = self.shell.devices.seat_prompts(0, 1)
        move = [([caps["left"], caps["right"]], _("Move"))]
        width: float = typeset.width(_("Move")) + 12 + widgets.key_caps_width(move[0][0])
        widgets.controls(canvas, move, Rect(box.right - width, box.top - 30, width, 38))
        intro = Rect(box.left, box.top - _INTRO, box.width, _INTRO)
        goal = _(
            "Step off each platform before it lifts you into the spikes, and reach floor {floor}."
        )
        rules = _(
            "You can steer in the air. The run ends if you fall out of the bottom or lose all "
            "{life} life. Two players can push and stand on each other; the last one alive wins."
        )
        canvas.text(goal.format(floor=tuning.GOAL_FLOOR), intro, palette.GOLD, valign="top")
        below = Rect(intro.left, intro.bottom, intro.width, intro.height - 32)
        canvas.text(rules.format(life=tuning.MAX_LIFE), below, palette.MIST, valign="top")
        width, height = (box.width + 12) / 3, (box.height - _INTRO + 12) / 2
        for index, (kind, name, what) in enumerate(_cards()):
            row, column = divmod(index, 3)
            bottom = box.bottom + (1 - row) * height
            card = Rect(box.left + column * width, bottom, width - 12, height - 12)
            widgets.plate(canvas, card, palette.NIGHT)
            window = Rect(card.left + 8, card.centre[1] - _WINDOW[1] / 2, *_WINDOW)
            self._draw_window(canvas, window, kind, index)
            words = Rect(
                window.right + 12, card.bottom, card.right - window.right - 18, window.height - 32
            )
            canvas.text(name, Rect(words.left, words.top + 8, words.width, 30), palette.GOLD)
            canvas.text(what, words, palette.MIST, valign="top")

    def _draw_window(self, canvas: Canvas, box: Rect, kind: Kind | None, index: int) -> None:
        draw_close_up(canvas, box, THEMES[index])
        ground = 24  # field px above the window's bottom
        with canvas.zoomed((box.centre[0], box.bottom + 2 * ground), 2, clip=box):
            _draw_scene(canvas, kind, index % 2, int(self._seconds * TICK_RATE))
            if kind is None:
                canvas.tiled("down100/ceiling", Rect(-56, box.height / 2 - ground - 17, 112, 17))
