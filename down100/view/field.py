"""Down 100 on screen. All of it follows from the world, so replays and rooms show it too."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from down100.rules import tuning
from down100.rules.heroes import HALF
from down100.rules.match import Phase
from down100.rules.world import Down100World
from down100.view import darkness, fittings, gear, poses, scenery, scoreboard
from down100.view.banner import BANNER_FOOT, Banner
from down100.view.body_sprites import BodySprites
from down100.view.celebration import LEAP, Celebration
from down100.view.characters import CHARACTERS, Character, LineUp
from down100.view.effects import Effects
from down100.view.ghost import Ghost
from down100.view.homecoming import Homecoming
from down100.view.hud import SidePanels
from down100.view.particles import Particles
from down100.view.progress import zone_reached
from down100.view.themes import theme_of, theme_on
from down100.view.words import floor_name, winner
from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.run import Run
from shared.text.i18n import _
from shared.ui.field import FieldView, Hud
from shared.ui.shell import Shell
from shared.world import Event, Status

if TYPE_CHECKING:
    from shared.ui.xray import XRay

_WALL = 10  # field px
_LONGEST_RISE = 16  # px in a tick; more is a new round
_POINTED_OUT = 80  # ticks for which a hero who was put back wears his tag
_MATCH_CONTROLS = 10  # lines, under four cards
_LAST_BOARD = 170  # ticks for which a match's final score stands


class Down100Field(FieldView[Down100World]):
    size = (tuning.FIELD_WIDTH, tuning.FIELD_HEIGHT)
    zoom = 2
    fateful = frozenset({"die", "last_alive", "round_over", "chest", "win"})

    def __init__(
        self,
        shell: Shell,
        world: Down100World,
        line_up: LineUp = CHARACTERS,
        keep_progress: Callable[[Run, Down100World], Sequence[Character]] | None = None,
    ) -> None:
        """In live play, `keep_progress` stores medals as they are won, and says who is unlocked."""
        super().__init__(shell, world)
        self.line_up, self._keep_progress = line_up, keep_progress
        self.ghost: Ghost | None = None
        self.sprites = BodySprites(line_up)
        self.particles = Particles()
        self.banner: Banner | None = None
        self.finale: Celebration | Homecoming | None = None
        self._effects = Effects(self, self.particles, line_up)
        self._panels = SidePanels(line_up)
        self._hud = Hud()
        self._ticks = self._since_end = 0
        self._scroll, self._rise, self._scroll_shown = world.scroll, 0.0, world.scroll
        self._tagged_until: dict[int, int] = {}
        self.show(world)

    @property
    def finished(self) -> bool:
        """Whatever follows the last tick has been shown."""
        if self.world.match:
            return self._since_end >= _LAST_BOARD
        return not self.finale or self.finale.over

    def show(self, world: Down100World) -> None:
        self.world, self._scroll, self._rise = world, world.scroll, 0
        self.particles.all.clear()
        self._tagged_until.clear()
        self.banner = self.finale = None
        self.zone_reached = zone_reached(world) if world.quest else 0
        self.sprites.follow(world, flashing=self.shell.settings.shake, jump=True)
        self._panels.show(world)
        self._follow_the_rest()
        self._since_end = 0 if world.status is Status.PLAYING else _LAST_BOARD // 2
        for _tick in range(2 * LEAP if self.finale else 0):
            self._step_finale(sound=None)

    def rebind(self, world: Down100World) -> None:
        self.world, self._scroll = world, world.scroll
        self.sprites.rebind(world, flashing=self.shell.settings.shake)
        self._rise = 0
        self._follow_the_rest()

    def race(self, ghost: Ghost) -> None:
        self.ghost = ghost
        ghost.keep_up(self.world.tick)

    def skip_the_finale(self) -> None:
        if isinstance(self.finale, Homecoming):
            self.finale.skip()

    def seat_x(self, seat: int) -> float | None:
        hero = self.world.heroes[seat]
        return hero.x if hero.alive else None

    def follow(self) -> None:
        world = self.world
        rise, self._scroll = world.scroll - self._scroll, world.scroll
        jump = not 0 <= rise < _LONGEST_RISE
        self._rise = 0 if jump else rise
        self.sprites.follow(world, flashing=self.shell.settings.shake, jump=jump)
        self.particles.lift(self._rise)
        self._follow_the_rest()
        if world.quest and (zone := zone_reached(world)) > self.zone_reached:
            self.zone_reached = zone
            self._store_progress()
        if not world.match or world.match.phase is Phase.PLAY:
            self._effects.kick_up_dust()
        elif world.match.phase is Phase.READY and world.match.clock % scoreboard.BEAT == 1:
            self.sound("ui/move")

    def play_events(self, events: Sequence[Event]) -> None:
        for event in events:
            self._effects.play(event)
            match event.type:
                case "last_alive" if event.seat is not None:
                    self._outlive(event.seat)
                case "floor" if not self.world.match:
                    self._reach(event.amount or 0)
                case "rescue" if event.seat is not None:
                    self._tagged_until[event.seat] = self._ticks + _POINTED_OUT
                case "round":
                    self.particles.all.clear()
        if any(event.type == "medal" for event in events):
            self._store_progress()

    def animate(self) -> None:
        super().animate()
        self._ticks += 1
        self._panels.animate(self.world)
        self._step_finale(self.sound)
        ended = self.world.status is not Status.PLAYING
        self._since_end = self._since_end + 1 if ended else 0
        if ended and self.world.match:
            self.particles.rejoice(self._since_end)
        if self.banner:
            self.banner.age += 1
            self.banner = self.banner.then if self.banner.over else self.banner

    def draw(self, canvas: Canvas, blend: float, hud: Hud, xray: XRay | None = None) -> None:
        self._hud, self._scroll_shown = hud, self._scroll - self._lag(blend)
        super().draw(canvas, blend, hud, xray)

    def draw_field(self, canvas: Canvas, blend: float) -> None:
        world, finale = self.world, self.finale
        blend = blend if world.status is Status.PLAYING else 1
        light = 1 - (1 - darkness.WALL_LIGHT) * world.darkness
        stretches = self._stretches(self._scroll - self._lag(blend))
        scenery.draw_scenery(canvas, stretches, self._ticks, light)
        if world.quest and not finale and len(stretches) > 1:
            fittings.draw_checkpoint(canvas, stretches[0][2].bottom)
        banner = None if finale else self.banner
        if banner and any(hero.alive and hero.y + HALF > BANNER_FOOT for hero in world.heroes):
            banner.draw(canvas)  # behind a hero who is that near the ceiling
            banner = None
        if finale:
            finale.draw_behind(canvas)
            self.sprites.draw_platforms(canvas, 1 - finale.arrived)
        else:
            self._draw_play(canvas, blend)
        if not (isinstance(finale, Homecoming) and finale.stretches):
            scenery.draw_ceiling_and_pit(canvas)
        self.particles.draw(canvas)
        if finale:
            finale.draw(canvas)
        elif banner:
            banner.draw(canvas)
        under_a_dialog = self.run and self._since_end >= _LAST_BOARD
        if not (under_a_dialog or self.unconfirmed):
            scoreboard.draw_match(canvas, world, self.line_up, self._hud, self._since_end)

    def draw_hud(self, canvas: Canvas, hud: Hud) -> None:
        box, margin, scroll = self.box, self.box.bottom / self.zoom, self._scroll_shown
        with canvas.zoomed((box.left, box.bottom), self.zoom):
            scenery.draw_walls(canvas, self._stretches(scroll), scroll, _WALL)
            sill = Rect(-_WALL, -margin, scenery.FIELD.width + 2 * _WALL, margin)
            canvas.rect(sill, palette.INK)
            canvas.tiled("down100/girder", sill.moved(0, scenery.FIELD.height + margin))
        self._panels.draw(canvas, self.world, hud, self.ghost)

    def draw_tag(self, canvas: Canvas, seat: int, blend: float, tick: int) -> None:
        """Shows a player which hero is theirs."""
        if seat in self.sprites.sprites and seat not in self._hud.bots:
            alone = list(self.people) == [seat]
            name = _("You") if alone else _("P{number}").format(number=seat + 1)
            at = self.sprites.centre_of(seat, blend)
            gear.draw_tag(canvas, name, at, self.line_up[seat].colour, tick)

    @property
    def control_lines(self) -> int:
        return _MATCH_CONTROLS if self.world.match else super().control_lines

    def _draw_play(self, canvas: Canvas, blend: float) -> None:
        world, lag, sprites = self.world, self._lag(blend), self.sprites
        heroes = [
            (h, sprites.centre_of(h.seat, blend)) for h in world.heroes if h.seat in sprites.sprites
        ]
        darkness.draw_lamps(canvas, [at for _hero, at in heroes], world.darkness)
        for hero, at in heroes:
            gear.draw_behind(canvas, hero, at)
        fittings.draw_behind_bodies(canvas, world, lag)
        if self.ghost:
            self.ghost.draw(canvas, blend)
        sprites.draw(canvas, blend)
        for event in self.unconfirmed:
            if event.type == "die" and event.seat is not None:
                canvas.picture(
                    self.line_up[event.seat].picture("hurt"), (event.x or 0, event.y or 0)
                )
        fittings.draw_over_bodies(canvas, world, lag)
        phase = world.match.phase if world.match else Phase.PLAY
        for hero, at in heroes:
            if phase is Phase.READY or self._ticks < self._tagged_until.get(hero.seat, 0):
                self.draw_tag(canvas, hero.seat, blend, self._ticks)
            if phase is Phase.PLAY:
                gear.draw_over(canvas, hero, at, poses.hero_stretch(hero, world)[1], world.tick)

    def _lag(self, blend: float) -> float:
        return self._rise * (1 - blend) * (self.world.status is Status.PLAYING)

    def _stretches(self, scroll: float) -> list[scenery.Stretch]:
        if isinstance(self.finale, Homecoming) and (way_up := self.finale.stretches):
            return way_up
        if self.world.match:
            return [(theme_of(self.world), scroll, scenery.FIELD)]
        return scenery.stretches_at(scroll, self.world.course.floor_height)

    def _follow_the_rest(self) -> None:
        world = self.world
        if self.ghost:
            self.ghost.keep_up(world.tick)
        if world.status is not Status.WON or world.match:
            self.finale = None  # a rollback may take a win back
        elif not self.finale:
            kind = Homecoming if world.quest else Celebration
            self.finale = kind(world, self.particles, self.line_up)

    def _step_finale(self, sound: Callable[[str], object] | None) -> None:
        self.particles.step()
        if self.finale:
            self.finale.step(sound)

    def _store_progress(self) -> None:
        if self.run and self._keep_progress:
            for hero in self._keep_progress(self.run, self.world):
                self._introduce(hero)

    def _introduce(self, hero: Character) -> None:
        news = Banner(_("A new hero!"), _(hero.name), hero.colour, [hero.picture("cheer_1")])
        if self.banner:
            self.banner.then = news
        else:
            self.banner = news

    def _outlive(self, seat: int) -> None:
        if not (self.world.match or self.world.quest or seat in self._hud.bots):
            title, colour = winner(self._hud.name_of(seat)), self.line_up[seat].colour
            self.banner = Banner(title, _("How deep can you go?"), colour)

    def _reach(self, floor: int) -> None:
        world, theme = self.world, theme_on(floor)
        if world.status is not Status.PLAYING:
            return
        if floor % tuning.FLOORS_PER_ZONE == 0:
            self.sound("down100/milestone")
            won = world.quest.medals if world.quest else ()
            medals = [f"down100/medal_{medal}" for zone, medal in won if zone == world.zone - 1]
            goal = _("Checkpoint") if floor < tuning.GOAL_FLOOR else _("Open the chest!")
            line = goal if world.quest else floor_name(floor)
            self.banner = Banner(_(theme.name), line, theme.accent, medals)
        elif floor - 1 == self._floor_to_beat():
            self.sound("down100/milestone", pitch=1.335)
            self.banner = Banner(_("Your deepest yet!"), floor_name(floor), palette.GOLD)
        else:
            self.sound("down100/floor")

    def _floor_to_beat(self) -> int | None:
        """Adventure's best is in points."""
        ranked = self.run and self.run.counts_for_records
        return self.best if ranked and not self.world.quest else None
