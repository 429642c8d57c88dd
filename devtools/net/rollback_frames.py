"""Wrong guesses in Tank Battle, frame by frame: the real window, with friends on a link in memory.

python -m devtools.net.rollback_frames FOLDER [SCENE...]
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from devtools.driver import Driver
from devtools.tour.rooms import Visit
from shared.net.hands import BotHands
from shared.rules.geometry import Point
from shared.world import TICK_RATE
from tanks.rules.extras import MAX_KILLS

_ROUND_TRIP = 0.220  # seconds, so that a guess lasts long enough to be seen
_LONGEST_SEARCH = 120 * TICK_RATE  # frames
_BEFORE, _AFTER, _ACROSS = 10, 8, 6  # frames
_SIDE = 260  # px around the place

Sightings = dict[object, Point]


def _deaths(field: Any) -> Sightings:
    """Finds the deaths that are only guessed."""
    deaths = (event for event in field.unconfirmed if event.type == "player_explode")
    return {event.seat: (event.x, event.y) for event in deaths}


def _shots(field: Any) -> Sightings:
    bullets = field.world.bullets.values()
    return {(b.seat, b.fired): (b.x, b.y) for b in bullets if b.seat}


def _survived(field: Any, seat: Any) -> bool:
    return any(tank.seat == seat and tank.phase == "solid" for tank in field.world.tanks.values())


def _died(field: Any, seat: Any) -> bool:
    return not _survived(field, seat)


def _never_fired(field: Any, shot: Any) -> bool:
    """Whether a rollback took a shot away: it hit nothing, and did not just move by a tick."""
    seat, fired = shot
    others = [bullet for bullet in field.world.bullets.values() if bullet.seat == seat]
    return field.world.tick - fired >= 4 and not (others or field.world.events or field.unconfirmed)


class Scene(NamedTuple):
    watched: Callable[[Any], Sightings]
    wanted: Callable[[Any, Any], bool]
    """Whether a sighting that has just gone went in the way that is looked for."""


SCENES = {
    "death-undone": Scene(_deaths, _survived),
    "death-confirmed": Scene(_deaths, _died),
    "shot-undone": Scene(_shots, _never_fired),
}


def _begin(home: Path) -> Visit:
    visit = Visit(Driver.fresh(home), _ROUND_TRIP).host()
    for name in ("Bo", "Cy"):
        visit.party.join([name], visit.room.code)
    for friend in visit.party.players:
        friend.machine.hands = BotHands()
    visit.wait(2)
    return visit.play("tanks", variant="versus", kills=MAX_KILLS)


def _field(visit: Visit) -> Any:
    return next(
        vars(screen)["field"] for screen in visit.driver.app.screens if hasattr(screen, "match")
    )


def _find(scene: Scene, visit: Visit) -> tuple[int, Point]:
    """The frame on which it is put right, and where."""
    seen: Sightings = {}
    for frame in range(_LONGEST_SEARCH):
        visit.frame()
        field = _field(visit)
        before, seen = seen, scene.watched(field)
        for key in before.keys() - seen.keys():
            if frame > _BEFORE and scene.wanted(field, key):
                return frame, before[key]
    raise SystemExit("It never happened.")


def film(scene: Scene, home: Path) -> Image.Image:
    """The game is played twice, since drawing every frame of the search would take long."""
    found, (x, y) = _find(scene, _begin(home / "search"))
    visit, count = _begin(home / "film"), _BEFORE + _AFTER
    for _frame in range(found - _BEFORE):
        visit.frame()
    sheet = Image.new("RGB", (_ACROSS * _SIDE, count // _ACROSS * _SIDE))
    for place in range(count):
        visit.frame()
        field, timeline = _field(visit), visit.room.match.timeline
        picture = visit.driver.shot()
        left = field.box.left + x * field.zoom - _SIDE // 2
        top = picture.height - field.box.bottom - y * field.zoom - _SIDE // 2
        tile = picture.crop((left, top, left + _SIDE - 2, top + _SIDE - 2))
        label = f"{place - _BEFORE:+}: tick {timeline.tick}, {timeline.guessed} guessed"
        ImageDraw.Draw(tile).text((4, 2), label, "white", stroke_width=1, stroke_fill="black")
        sheet.paste(tile, (place % _ACROSS * _SIDE, place // _ACROSS * _SIDE))
    return sheet


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[2:] or SCENES:
        with tempfile.TemporaryDirectory() as home:
            film(SCENES[name], Path(home)).save(folder / f"{name}.png")
        print(folder / f"{name}.png", flush=True)
