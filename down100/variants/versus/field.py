"""Versus's field: the score, shoves, crates and items, and the ghosts."""

from __future__ import annotations

from down100.rules import tuning
from down100.rules.heroes import HALF, Hero
from down100.rules.world import Down100World
from down100.variants.versus import items, looks, scoreboard
from down100.variants.versus.effects import VersusEffects
from down100.variants.versus.shove import is_winding_up
from down100.variants.versus.state import (
    TUNING,
    Item,
    Kit,
    Match,
    Phase,
    kit_of,
    state_of,
    targets,
)
from down100.view import gear, poses, scenery
from down100.view import hud as panels
from down100.view.field import Down100Field
from down100.view.themes import theme_of
from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui.field import Hud
from shared.world import TICK, Status

LAST_BOARD = 170  # ticks for which a match's final score stands
_CONTROL_LINES = 10  # under four cards
_FOLLOW_THROUGH = 12  # ticks for which a shove's arms stay out
_LIVES_WIDTH = 70  # px on a card


class VersusField(Down100Field):
    fateful = Down100Field.fateful | {"round_over", "knockout"}
    effects_type = VersusEffects

    @property
    def match(self) -> Match:
        return state_of(self.world).match

    @property
    def finished(self) -> bool:
        return self._since_end >= LAST_BOARD

    @property
    def control_lines(self) -> int:
        return _CONTROL_LINES

    def show(self, world: Down100World) -> None:
        super().show(world)
        self._since_end = 0 if world.status is Status.PLAYING else LAST_BOARD // 2

    def seat_x(self, seat: int) -> float | None:
        hero = self.world.heroes[seat]
        return hero.x if hero.alive else kit_of(self.world, hero).ghost_x

    def follow(self) -> None:
        super().follow()
        if self.match.phase is Phase.READY and self.match.clock % scoreboard.BEAT == 1:
            self.sound("ui/move")
        fuses = [kit.fuse for kit in state_of(self.world).kits if kit.fuse]
        if self.match.phase is Phase.PLAY and any(f % (30 if f > 60 else 8) == 0 for f in fuses):
            self.sound("brawl/fuse")

    def animate(self) -> None:
        super().animate()
        self._since_end = 0 if self.world.status is Status.PLAYING else self._since_end + 1
        if self._since_end:
            self.particles.rejoice(self._since_end)

    def draw_field(self, canvas: Canvas, blend: float) -> None:
        super().draw_field(canvas, blend)
        if self.match.phase is Phase.PLAY:
            for hero in self.world.heroes:
                self._draw_haunting(canvas, hero, kit_of(self.world, hero), blend)
        under_a_dialog = self.run and self.finished
        if not (under_a_dialog or self.unconfirmed):
            scoreboard.draw_match(canvas, self.world, self.line_up, self.hud, self._since_end)

    def _draw_haunting(self, canvas: Canvas, hero: Hero, kit: Kit, blend: float) -> None:
        """A ghost is drawn over the ceiling's spikes. Its last missile outlasts it."""
        who, tick = self.line_up[hero.seat], self.world.tick
        if (drop := kit.drop) and drop.is_falling:
            y = drop.y + (1 - blend) * TUNING.missile_speed * TICK * (
                drop.age > TUNING.missile_warning
            )
            looks.draw_missile(canvas, drop.kind, (drop.x, y))
        elif drop:
            looks.draw_missile(canvas, drop.kind, (drop.x + (-1) ** (tick // 2), drop.y))
        if hero.alive:
            return
        x, y = kit.ghost_x, TUNING.ghost_y
        looks.draw_ghost(canvas, who, (x, y + 4), hero.facing, tick + 17 * hero.seat)
        if hero.seat not in self.hud.bots:
            beside = x + (32 if x < tuning.FIELD_WIDTH / 2 else -32)
            canvas.label(self.tag_of(hero.seat), (beside, y), who.colour, 1.5)
        if not (kit.drop or kit.reload):
            looks.draw_missile(canvas, kit.missile, (x, y - 12))
        if hero.lives:
            share = min(1, (tick - kit.out_at) / TUNING.away_ticks)
        else:
            share = kit.hits / TUNING.hits_to_return
        gear.draw_bar(canvas, (x, y + 24), min(1, share), who.colour)

    def pose(self, hero: Hero) -> str:
        usual = super().pose(hero)
        if hero.alive and self.match.phase is Phase.SCORE:
            return poses.cheering(self.world.tick)
        if usual == "hurt":
            return usual
        return "shove" if _is_striking(hero) else "wind_up" if is_winding_up(hero) else usual

    def stretches(self, scroll: float) -> list[scenery.Stretch]:
        return [(theme_of(self.world), scroll, scenery.FIELD)]

    def announce(self, floor: int) -> None:
        """Floors count for nothing in a match."""

    def is_tagged(self, seat: int) -> bool:
        return self.match.phase is Phase.READY or super().is_tagged(seat)

    def draw_behind_bodies(self, canvas: Canvas, lag: float) -> None:
        super().draw_behind_bodies(canvas, lag)
        if self.match.phase is not Phase.PLAY:
            return
        for kit, who in zip(state_of(self.world).kits, self.line_up, strict=False):
            if drop := kit.drop:
                looks.draw_lane(canvas, (drop.x, drop.y), 0, who.colour, self.world.tick)

    def draw_over_bodies(self, canvas: Canvas, lag: float) -> None:
        super().draw_over_bodies(canvas, lag)
        world = self.world
        for crate in items.crates(world):
            item, at = (
                items.item_in(world.options.seed, crate.row),
                (crate.x, world.y_of(crate) - lag),
            )
            looks.draw_on_crate(canvas, item, at, world.tick + round(crate.x))

    def draw_over_hero(self, canvas: Canvas, hero: Hero, at: Point) -> None:
        (x, y), struck, kit = at, hero.shove - TUNING.shove_wind_up, kit_of(self.world, hero)
        self._draw_threats(canvas, hero, at)
        if _is_striking(hero) and kit.item is Item.GLOVE:
            looks.draw_glove(canvas, at, hero.facing, TUNING.gloved.reach - 4 * struck)
        elif _is_striking(hero):
            reach = HALF + min(TUNING.bare.reach - 4, 8 + 4 * struck)
            canvas.picture("down100/swoosh", (x + reach * hero.facing, y - 5), (hero.facing, 1))
        elif is_winding_up(hero):
            canvas.picture("down100/warning", (x, y + HALF + 8))
        elif hero.shove:
            gear.draw_bar(canvas, (x, y + HALF + 5), struck / TUNING.shove_wait, palette.MIST)
        if kit.item and not _is_striking(hero):
            in_hand = (x + (HALF + 2) * hero.facing, y - 4)
            canvas.picture(f"down100/item_{kit.item}", in_hand, (hero.facing, 1))
        if kit.bubble:
            looks.draw_bubble(canvas, at, kit.bubble)
        if kit.fuse:
            looks.draw_stuck_bomb(canvas, at, kit.fuse)
        super().draw_over_hero(canvas, hero, at)

    def _draw_threats(self, canvas: Canvas, hero: Hero, at: Point) -> None:
        """A frame marks whom a bomb or a swap would go for, and signs warn of a quake."""
        world = self.world
        for rival in world.heroes:
            kit = kit_of(world, rival)
            if kit.item in (Item.BOMB, Item.SWAP) and items.nearest_rival(world, rival) is hero:
                size = 2.5 + world.tick // 15 % 2 / 2
                canvas.picture("down100/mark", at, size, tint=self.line_up[rival.seat].colour)
            if kit.quake and rival is hero:
                swing = 3 * kit.quake / TUNING.quake_warning - 1.6
                above = (at[0] + 14 * hero.facing, at[1] + 14)
                canvas.picture("down100/item_quake", above, 2, angle=swing * hero.facing)
            elif kit.quake and any(each is hero for each in targets(world, rival.seat)):
                for side in (-1, 1):
                    shiver = (-1) ** (world.tick // 2)
                    canvas.picture("down100/warning", (at[0] + 24 * side + shiver, at[1] - 10))

    def draw_on_portrait(self, canvas: Canvas, hero: Hero, box: Rect) -> None:
        if item := kit_of(self.world, hero).item:
            looks.draw_item(canvas, item, (box.right - 14, box.bottom + 16), 2)

    def draw_status(self, canvas: Canvas, hero: Hero, box: Rect) -> None:
        """The lives that are left, with the one in use; or else a ghost's way back."""
        if lives := hero.lives + hero.alive:
            pitch = min(22, (_LIVES_WIDTH - 22) / max(1, lives - 1))
            for life in range(lives):
                at = (box.left + 12 + life * pitch, box.centre[1])
                canvas.picture(self.line_up[hero.seat].picture("pin"), at, 2)
        elif self.match.phase is Phase.PLAY:
            hits = max(1, TUNING.hits_to_return - kit_of(self.world, hero).hits)
            words = _("Back in 1 hit") if hits == 1 else _("Back in {hits} hits")
            canvas.text(words.format(hits=hits), box, palette.CREAM)
        else:
            super().draw_status(canvas, hero, box)

    def facts(self, hud: Hud) -> list[panels.Fact]:
        """None on the left: Versus draws its facts under the standings."""
        return []

    def left_twist(self) -> None:
        """None on the left: Versus draws the twist over the standings."""

    def draw_right_panel(self, canvas: Canvas, hud: Hud) -> None:
        scoreboard.draw_standings(canvas, self.world, self.line_up, hud)


def _is_striking(hero: Hero) -> bool:
    return 0 <= hero.shove - TUNING.shove_wind_up < _FOLLOW_THROUGH
