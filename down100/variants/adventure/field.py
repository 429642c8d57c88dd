"""Adventure's field and HUD: creatures, gems, checkpoints, medals and the chest."""

from __future__ import annotations

from itertools import product
from math import ceil, sin

from down100.rules import tuning
from down100.rules.heroes import HALF, Hero
from down100.rules.observation import SeenCreature
from down100.rules.platforms import FIRST_ID
from down100.rules.things import ThingKind
from down100.rules.world import Down100World
from down100.variants.adventure import halts
from down100.variants.adventure.creatures import ALWAYS, SPECIES, is_spiny
from down100.variants.adventure.effects import AdventureEffects
from down100.variants.adventure.fights import WARDEN_ID, foes
from down100.variants.adventure.guardian import Act
from down100.variants.adventure.homecoming import Homecoming
from down100.variants.adventure.progress import Progress, zone_reached
from down100.variants.adventure.state import Medal, Quest, quest_of, state_of
from down100.variants.adventure.tuning import TUNING
from down100.view import fittings, gear
from down100.view import hud as panels
from down100.view.banner import Banner, Note
from down100.view.field import Down100Field, Finale
from down100.view.gauge import STRATUM, draw_gauge
from down100.view.themes import ZONES
from resources import palette, sheets
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import TICK_RATE

_DUE, _NOT_WON = (170, 165, 185, 255), (24, 22, 44, 255)
_SPINE_WARNING = 36  # ticks
_MOODS = {Act.WARN: "warn", Act.ATTACK: "mad", Act.REST: "rest", Act.REEL: "hit"}

_Medals = tuple[tuple[int, Medal], ...]  # each after its zone


class AdventureField(Down100Field):
    fateful = Down100Field.fateful | {"chest", "warden_down"}
    once_per_id = frozenset({"gem", "pickup", "stomp", "smash"})
    effects_type = AdventureEffects
    progress: Progress | None = None
    """Where live play stores checkpoints, medals and finds as they come."""
    _met: frozenset[str] = frozenset()
    """The species that have been in sight."""

    @property
    def quest(self) -> Quest:
        return quest_of(self.world)

    def show(self, world: Down100World) -> None:
        super().show(world)
        self.zone_reached = zone_reached(world)
        self._dress_foes()

    def rebind(self, world: Down100World) -> None:
        super().rebind(world)
        self._dress_foes()

    def follow(self) -> None:
        super().follow()
        self._dress_foes()
        self.zone_reached = max(self.zone_reached, zone_reached(self.world))
        if self.progress and (self.run or self.people):
            self._introduce_creatures(self.progress)
        for hero in self.progress.keep(self.run, self.world) if self.run and self.progress else ():
            self._news.append(
                Banner(_("A new hero!"), _(hero.name), hero.colour, [hero.picture("cheer_1")])
            )

    def _introduce_creatures(self, progress: Progress) -> None:
        """A note names each creature that the player has never met."""
        for foe in self._foes:
            if foe.kind in SPECIES and foe.kind not in self._met and foe.y > 0:
                self._met |= {foe.kind}
                if not progress.has_found(foe.kind):
                    name, line, _habits = SPECIES[foe.kind]
                    self._news.append(
                        Note(_(name), _(line), palette.LIME, [f"down100/{foe.kind}_0"])
                    )

    def _dress_foes(self) -> None:
        self._foes = list(foes(self.world))
        for foe, next in zip(self._foes, foes(self.world, 1), strict=True):
            name = f"down100/{self._frame_of(foe, next)}"
            stands = foe.kind != "rock" and not (
                foe.kind in SPECIES and SPECIES[foe.kind].habits.hover
            )
            lift = (sheets.picture(name).height - foe.height) / 2 - 1 if stands else 2
            self.sprites.dress_prop(foe.id, name, -1 if next.x < foe.x else 1, lift)

    def _frame_of(self, foe: SeenCreature, next: SeenCreature) -> str:
        world, warden = self.world, self.quest.guardian
        if warden and foe.id == WARDEN_ID:
            beat = 30 if warden.act is Act.REST else 5
            return f"warden_{_MOODS[warden.act]}_{world.tick // beat % 2}"
        if foe.kind not in SPECIES:
            return f"{foe.kind}_{world.tick // 6 % 2}"
        habits = SPECIES[foe.kind].habits
        look = "_spiny" if foe.spiny and habits.spines_from != ALWAYS else ""
        if habits.hits > 1:
            creatures = state_of(world).creatures
            look = "_dented" * any(c.hits and FIRST_ID + c.row == foe.over for c in creatures)
        beat = 3 if self._is_bristling(foe) else 10
        return f"{foe.kind}{look}_{int(next.y != foe.y) if habits.hop else world.tick // beat % 2}"

    def _is_bristling(self, foe: SeenCreature) -> bool:
        """Whether a creature's spines are about to come up."""
        soon = self.world.clock + _SPINE_WARNING
        return foe.kind in SPECIES and not foe.spiny and is_spiny(foe.kind, soon)

    def pose(self, hero: Hero) -> str:
        return "land" if hero.alive and self.quest.kits[hero.seat].diving else super().pose(hero)

    def new_finale(self) -> Finale:
        return Homecoming(self.world, self.particles, self.line_up)

    def announce(self, floor: int) -> None:
        super().announce(floor)
        if self.banner and floor % tuning.FLOORS_PER_ZONE == 0:
            won = [medal for zone, medal in self.quest.medals if zone == self.world.zone - 1]
            self.banner.pictures = [f"down100/medal_{medal}" for medal in won]
            at_vault = floor >= tuning.GOAL_FLOOR
            self.banner.line = _("The Warden wakes!") if at_vault else _("Checkpoint")
            self.banner.opacity = 1  # It hangs over the shop's awning.
        if floor == TUNING.net_ends.on(self.world.options.difficulty):
            self._news.insert(
                0, Banner(_("No more net!"), _("Now a fall is the end."), palette.CORAL)
            )

    def draw_net(self, canvas: Canvas) -> None:
        if not self.world.state.halted:
            super().draw_net(canvas)

    def draw_behind_bodies(self, canvas: Canvas, lag: float) -> None:
        world, quest = self.world, self.quest
        if seam := self.stretches(world.scroll - lag)[0][2].bottom:
            for side, x in ((1, 14), (-1, tuning.FIELD_WIDTH - 14)):
                canvas.picture("down100/flag", (x, seam), (2 * side, 2))
        super().draw_behind_bodies(canvas, lag)
        if quest.guardian:
            halts.draw_hall(canvas, world, quest.guardian)
        if quest.shop and quest.shop.wares:
            halts.draw_shop(canvas, world, quest, quest.shop, self.line_up)
        for chest in (thing for thing in world.things if thing.kind is ThingKind.CHEST):
            y = world.y_of(chest) - lag
            fittings.draw_chest(canvas, (chest.x, y))
            canvas.picture("down100/pointer", (chest.x, y + 28 + round(2 * sin(world.tick / 6))), 2)

    def draw_over_bodies(self, canvas: Canvas, lag: float) -> None:
        super().draw_over_bodies(canvas, lag)
        world, quest = self.world, self.quest
        if quest.guardian:
            halts.draw_on_the_floor(canvas, world, quest.guardian)
        for foe in filter(self._is_bristling, self._foes):
            canvas.picture("down100/warning", (foe.x, foe.y - lag + 18))
        for chest in (thing for thing in world.things if thing.kind is ThingKind.CHEST):
            if quest.vault_ticks:  # The chest will open by itself.
                seconds = ceil((TUNING.vault_ticks - quest.vault_ticks) / TICK_RATE)
                under = (chest.x, world.y_of(chest) - 40)
                widgets.plate(canvas, Rect.around(*under, 34, 22), palette.INK)
                canvas.label(str(seconds), under)

    def draw_over_hero(self, canvas: Canvas, hero: Hero, at: Point) -> None:
        super().draw_over_hero(canvas, hero, at)
        quest, (x, y) = self.quest, at
        if quest.kits[hero.seat].diving:
            for across, length in ((-10, 14), (0, 22), (10, 14)):
                canvas.rect(
                    Rect(x + across, y + HALF, 1, length), palette.faded(palette.WHITE, 0.7)
                )
        if quest.shop:
            halts.draw_dwell(canvas, quest, quest.shop, hero.seat, x, y)

    def draw_on_portrait(self, canvas: Canvas, hero: Hero, box: Rect) -> None:
        """The purse and the chain are shown here, where they hide nothing of the field."""
        quest = self.quest
        purse = str(quest.kits[hero.seat].purse)
        plate = Rect(box.left, box.bottom, 26 + 12 * len(purse), 20)
        canvas.rect(plate, palette.INK)
        canvas.picture("down100/gem_0", (plate.left + 10, plate.centre[1]))
        canvas.label(purse, (plate.left + 22, plate.centre[1]), align="left")
        if hero.chain > 1:
            plate = Rect(box.right - 42, box.top - 28, 42, 28)
            full = TUNING.chain_ticks + quest.boon(hero.seat).chain_ticks
            canvas.rect(plate, palette.INK)
            canvas.label(f"×{hero.chain}", (plate.centre[0], plate.top - 10), palette.ICE)
            with canvas.zoomed((plate.centre[0], plate.bottom + 4), 2):
                gear.draw_bar(canvas, (0, 0), min(1, hero.chain_left / full), palette.ICE)

    def absence(self) -> str:
        if self.world.floor >= tuning.GOAL_FLOOR:
            return super().absence()
        return _("Back at {floor}").format(floor=(self.world.zone + 1) * tuning.FLOORS_PER_ZONE)

    def facts(self, hud: Hud) -> list[panels.Fact]:
        world, quest = self.world, self.quest
        facts = [
            (_("Score"), f"{world.score:,}"),
            *[(_("Gem medal"), f"{quest.gems}/{TUNING.rich_gems}")] * (world.zone < len(ZONES)),
            (_("Best"), "–" if hud.best is None else f"{hud.best:,}"),
            (_(DIFFICULTY_NAMES[world.options.difficulty]), clock_time(world.tick)),
            *[(_("Depth"), str(quest.depth))] * bool(quest.depth),
        ]
        return [*facts, (self.ghost.name, f"{self.ghost.score:,}")] if self.ghost else facts

    def draw_gauge(self, canvas: Canvas, hud: Hud) -> None:
        world, quest = self.world, self.quest
        legend = draw_gauge(canvas, panels.BELOW_COUNTER, world, self.line_up, None, self.ghost)
        due = tuple((world.zone, medal) for medal in quest.medals_due())
        _draw_medals(canvas, (legend.right - 60, legend.top - 20), quest.medals, due)


@remembered
def _draw_medals(canvas: Canvas, first: Point, won: _Medals, due: _Medals) -> None:
    """Draws the medals won in this run, and faintly those that getting through now would bring."""
    for zone, (place, medal) in product(range(len(ZONES)), enumerate(Medal)):
        tint = UNTINTED if (zone, medal) in won else _DUE if (zone, medal) in due else _NOT_WON
        at = (first[0] + 24 * place, first[1] - STRATUM * zone)
        canvas.picture(f"down100/medal_{medal}", at, tint=tint)
