"""What a bot does in Adventure besides going down: it stomps, dives, shops and fights."""

from collections.abc import Sequence

from msgspec.structs import replace

from down100.bot.expert import EXACT, WALK, Manner, ShaftBot
from down100.bot.forecast import WARY, Forecast, ShaftPlanner
from down100.rules import tuning
from down100.rules.heroes import HALF_FEET, MAX_X, MIN_X
from down100.rules.kinds import KINDS, Kind
from down100.rules.observation import Observation, SeenCreature, SeenHero, SeenThing
from down100.rules.platforms import FIRST_ID
from down100.rules.reach import STRIDE, Ledge, fall_ticks, steer
from down100.rules.things import ThingKind
from down100.variants.adventure.builds import PERKS
from down100.variants.adventure.creatures import ALWAYS, SPECIES, Creature, is_spiny
from down100.variants.adventure.guardian import MIDDLE, WARDEN, Act, Guardian, is_on_a_geyser
from down100.variants.adventure.state import Quest, Shop
from down100.variants.adventure.treasure import PADS
from down100.variants.adventure.tuning import TUNING
from shared.commands import IDLE, Command
from shared.physics.oneway import launch_speed
from shared.world import TICK

WISHES = tuple(sorted(PERKS, key=lambda perk: -PERKS[perk].price))
"""In a shop the bot buys the first of these that it can, until it can buy none."""
_DIVE_DROP = 44  # px over its target from which it dives
_DIVE_AIM = 10  # px within which it must then be over a creature
_ON_THE_PAD = 12  # px
_BERTH = 22  # px from its centre to the Warden's marks
_HOME = 24  # px from a wall, where it waits on the geyser


class AdventureBot(ShaftBot):
    def __init__(self, manner: Manner = EXACT, wishes: Sequence[str] = WISHES) -> None:
        super().__init__(manner)
        self._wishes, self._rise = wishes, 0.0

    def think(self, observation: Observation) -> Command:
        seen, me = observation, observation.me
        quest: Quest = seen.quest
        if not me or not seen.platforms:
            return IDLE
        if quest.shop:
            self.forget()
            return self._shop(quest, quest.shop, me)
        if quest.guardian:
            return WALK[
                steer(me.x, _place_in_the_fight(quest.guardian, me, seen.platforms[-1].top))
            ]
        if me.on is None and me.rise > 0 > self._rise:  # a stomp has thrown it off its course
            self.forget()
        self._rise = me.rise
        return super().think(_for_the_search(seen, me) if seen.creatures else seen)

    def decide(self, seen: Observation, me: SeenHero, under: Ledge | None) -> Command:
        if under and under.kind is Kind.VAULT:
            return WALK[steer(me.x, _next_in_the_vault(seen, me, under))]
        command = super().decide(seen, me, under)
        target = None if under or me.rise > 0 else self.last_drop(seen, me)
        if not target:
            return command
        boon, drop = seen.quest.boon(me.seat), me.feet - target.top
        if prey := next((foe for foe in seen.creatures if foe.over == target.id), None):
            drop = me.feet - prey.y - prey.height / 2
            if drop < 0 or abs(prey.x - me.x) > fall_ticks(drop, me.rise) * STRIDE + HALF_FEET:
                return command
            command = WALK[steer(me.x, prey.x)]
            dives = abs(prey.x - me.x) < _DIVE_AIM
        else:
            worth_it = (boon.quakes and seen.creatures) or (
                boon.drills and KINDS[target.kind].damage
            )
            safe = (
                abs(me.x - target.x) < tuning.PLATFORM_WIDTH / 2 and not KINDS[target.kind].breaks
            )
            dives = bool(worth_it and safe)
        return Command(command.heading, fire=dives and drop < _DIVE_DROP)

    def _shop(self, quest: Quest, shop: Shop, me: SeenHero) -> Command:
        wanted = (p for p in self._wishes if p in shop.wares and quest.can_buy(me.seat, p))
        perk = next(wanted, None)
        pad = PADS[shop.wares.index(perk) if perk else -1]
        if not shop.wares or me.on is None:
            return IDLE
        if quest.kits[me.seat].dwell is None or abs(me.x - pad) > _ON_THE_PAD:
            return WALK[1 if pad > me.x else -1]
        return IDLE


def _for_the_search(seen: Observation, me: SeenHero) -> Observation:
    """The common search knows no creatures, so each is shown to it as something that it knows.

    One to land on is a gem, one that is always spiny makes its platform spikes, and one on the
    hero's own platform is an icicle to get away from.
    """
    things, spiked = list(seen.things), set()
    for foe in seen.creatures:
        if foe.over == me.on:
            things.append(SeenThing(ThingKind.ICICLE, foe.x, foe.y, foe.over))
        elif SPECIES[foe.kind].habits.spines_from == ALWAYS:
            spiked.add(foe.over)
        else:
            things.append(SeenThing(ThingKind.GEM, foe.x, foe.y, foe.over))
    platforms = [replace(p, kind=Kind.SPIKES) if p.id in spiked else p for p in seen.platforms]
    return replace(seen, things=things, platforms=platforms)


def _place_in_the_fight(warden: Guardian, me: SeenHero, floor: float) -> float:
    """The x to make for: over the Warden if it can be stomped in time, or else a safe place."""
    home = _HOME if me.x < MIDDLE else tuning.FIELD_WIDTH - _HOME
    if warden.act is Act.REST and me.on is None:
        drop = me.feet - floor - WARDEN.size[1]
        ticks = fall_ticks(drop, me.rise)
        high_enough = drop + max(0, me.rise) * me.rise / (2 * tuning.GRAVITY) > 0
        in_reach = abs(warden.x - me.x) - WARDEN.size[0] / 2 < ticks * STRIDE
        if high_enough and in_reach and ticks + 6 < warden.ticks_left:
            return warden.x
    danger = [(left - _BERTH, right + _BERTH) for left, right in warden.danger()]
    if warden.act is Act.WARN and me.on is None:  # its spines are up
        danger.append((MIDDLE - WARDEN.size[0], MIDDLE + WARDEN.size[0]))
    way = sorted((me.x, home))
    if not any(left < way[1] and way[0] < right for left, right in danger):
        return home
    spots = [me.x, *range(int(MIN_X), int(MAX_X) + 1, 4)]
    safe = [x for x in spots if not any(left < x < right for left, right in danger)]
    return min(safe, key=lambda x: abs(x - me.x), default=home)


def _next_in_the_vault(seen: Observation, me: SeenHero, floor: Ledge) -> float:
    """The gems on the hero's side of the chest, and then the chest."""
    gems = [t.x for t in seen.things if t.over == me.on and (t.x - floor.x) * (me.x - floor.x) > 0]
    return min(gems, key=lambda x: abs(x - me.x), default=floor.x)


class AdventurePlanner(ShaftPlanner):
    def __init__(self, wishes: Sequence[str] = WISHES) -> None:
        self._wishes = wishes

    def new_bot(self) -> ShaftBot:
        return AdventureBot(WARY, self._wishes)

    def new_forecast(self, seen: Observation, me: SeenHero) -> Forecast:
        return _AdventureForecast(seen, me)


class _AdventureForecast(Forecast):
    """A forecast that adds the creatures' patrols, a stomp's bounce, a dive and the geysers."""

    def __init__(self, seen: Observation, me: SeenHero) -> None:
        super().__init__(seen, me)
        self._quest: Quest = seen.quest
        self._firing = self._quest.kits[me.seat].firing
        homes = {platform.id: platform.x for platform in seen.platforms}
        self._creatures = [
            (foe, Creature(foe.over - FIRST_ID, foe.kind, homes[foe.over]))
            for foe in seen.creatures
            if foe.kind in SPECIES and foe.over in homes
        ]

    def step(self, command: Command) -> None:
        if command.fire and not self._firing and self._on is None:
            self._rise = min(self._rise, -TUNING.dive_speed)
        self._firing, before = command.fire, self._feet
        super().step(command)
        for place, foe in enumerate(self._foes(0)):
            top, reach = foe.y + foe.height / 2, foe.width / 2 + HALF_FEET
            if before >= top > self._feet and abs(self._x - foe.x) < reach:
                self._feet = top
                self._throw(TUNING.stomp_bounce)
                del self._creatures[place]
                break
        if warden := self._quest.guardian:
            # It cannot know the next attack, so it takes the last tick of a rest to go on.
            if warden.ticks_left > 1 or warden.act in (Act.WARN, Act.ATTACK):
                self._quest = replace(self._quest, guardian=warden.after_a_tick([self._x]))
            if self._on is not None and is_on_a_geyser(self._x):
                self._throw(WARDEN.geyser_height)

    def observe(self) -> Observation:
        foes = self._foes(self._seen.speed * TICK * self._ticks)
        return replace(super().observe(), quest=self._quest, creatures=foes)

    def _throw(self, height: int) -> None:
        self._on, self._under, self._stood = None, None, 0
        self._rise = launch_speed(height, tuning.GRAVITY, TICK)

    def _foes(self, risen: float) -> list[SeenCreature]:
        foes, clock = [], self._seen.tick + self._ticks
        for foe, creature in self._creatures:
            x, lift = creature.place(clock)
            y = foe.y + lift - creature.place(self._seen.tick)[1] + risen
            foes.append(replace(foe, x=x, y=y, spiny=is_spiny(foe.kind, clock)))
        return foes
