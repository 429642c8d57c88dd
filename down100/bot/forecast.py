"""The planner of the bots with a person's limits.

It sees the shaft late, so it imagines the present from the keys that it meant to press since.
Then it lets the expert, with wider margins, play on in that imagined shaft.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from down100.bot.expert import WALK, Manner, ShaftBot
from down100.bot.planner import CAREFUL, DESPERATE
from down100.rules import tuning
from down100.rules.heroes import HALF, HALF_FEET, within_walls
from down100.rules.kinds import KINDS
from down100.rules.movement import slide_off_ice, slide_onto_ice, stride
from down100.rules.observation import Observation, SeenHero, SeenPlatform
from down100.rules.platforms import swing
from down100.rules.reach import Slack
from shared.commands import Command
from shared.physics.oneway import FORGIVENESS, REST_DEPTH
from shared.world import TICK

_OVERSTEP = 4  # ticks: without it, a turn that comes early leaves him on the edge
_ROOMY = Slack(margin=13.0, pace=0.8)
_SLACKS = [slack._replace(overstep=_OVERSTEP) for slack in (_ROOMY, CAREFUL, DESPERATE)]
# He has no second thoughts within one decision, and sets off early, since his keys may be late.
WARY = Manner(_SLACKS, second_thoughts=60, patience=90, last_moment=45, ease=14, foresight=1)


class ShaftPlanner:
    def new_bot(self) -> ShaftBot:
        """The bot that plays in the forecast. A variant's planner gives its own."""
        return ShaftBot(WARY)

    def new_forecast(self, seen: Observation, me: SeenHero) -> "Forecast":
        return Forecast(seen, me)

    def plan(self, seen: Observation, since: Sequence[Command], ticks: int) -> list[Command]:
        if not seen.me:
            return []
        forecast = self.new_forecast(seen, seen.me)
        for command in since:
            forecast.step(command)
        bot, wishes = self.new_bot(), []
        for _ in range(ticks):
            wish = bot.think(forecast.observe())
            wishes.append(WALK[forecast.leaving] if forecast.leaving else wish)
            forecast.step(wishes[-1])
        return wishes


class Forecast:
    """One hero, among the platforms that he last saw. Other heroes are taken to stand still.

    Heights are those of the moment that he saw, so the platforms do not rise until `observe`.
    """

    def __init__(self, seen: Observation, me: SeenHero) -> None:
        self._seen, self._me, self._ticks = seen, me, 0
        self._x, self._feet, self._rise, self._slide = me.x, me.feet, me.rise, me.slide
        self._on, self._stood, self._facing = me.on, me.stood, me.facing
        self._stun, self._chute_open = me.stun, me.chute_open
        self._under = next((p for p in seen.platforms if p.id == me.on), None)
        self._set_off = {p.id: -p.timer for p in seen.platforms if p.timer}  # ticks
        self._pull = seen.climate.gravity * TICK  # px/s gained each tick
        self._walked_off = (0, 0)  # the side, and the tick

    @property
    def leaving(self) -> int:
        """The side of the edge that he has only just walked off, or 0."""
        side, tick = self._walked_off
        return side if self._on is None and self._ticks - tick <= _OVERSTEP else 0

    def step(self, command: Command) -> None:
        walk = 0 if self._stun else command.x
        self._stun, self._facing = max(0, self._stun - 1), walk or self._facing
        under = self._under
        move, self._slide = stride(walk, self._slide, KINDS[under.kind] if under else None)
        self._ticks += 1
        if under and under.phase is not None:
            move += self._x_of(under, self._ticks) - self._x_of(under, self._ticks - 1)
        elif self._on is None:
            move += self._seen.wind * TICK
        self._x = within_walls(self._x + move)
        if self._on is not None and self._is_still_held():
            self._stand()
            return
        if under and not self._is_over(under):
            self._walked_off = (1 if self._x > self._x_of(under, self._ticks) else -1, self._ticks)
        if under and KINDS[under.kind].grip:
            self._slide = slide_off_ice(walk, self._slide)
        self._on, self._under, self._stood = None, None, 0
        self._fall(walk)

    def observe(self) -> Observation:
        seen, ticks = self._seen, self._ticks
        risen = seen.speed * TICK * ticks
        me = replace(
            self._me,
            x=self._x,
            feet=self._feet + risen,
            rise=self._rise,
            on=self._on,
            stood=self._stood,
            facing=self._facing,
            slide=self._slide,
            stun=self._stun,
            chute_open=self._chute_open,
        )
        return replace(
            seen,
            me=me,
            other=seen.other and replace(seen.other, feet=seen.other.feet + risen),
            others=[replace(other, feet=other.feet + risen) for other in seen.others],
            platforms=[self._now(platform, risen) for platform in seen.platforms],
            beat=(seen.beat + ticks) % tuning.BEAT,
        )

    def _now(self, p: SeenPlatform, risen: float) -> SeenPlatform:
        if p.phase is None and p.id not in self._set_off:
            return SeenPlatform(p.id, p.kind, p.x, p.top + risen, False)
        x, phase = self._x_of(p, self._ticks), None if p.phase is None else p.phase + self._ticks
        timer = self._ticks - self._set_off.get(p.id, self._ticks)
        return SeenPlatform(p.id, p.kind, x, p.top + risen, self._is_open(p), timer, phase)

    def _x_of(self, platform: SeenPlatform, ticks: int) -> float:
        if platform.phase is None:
            return platform.x
        travel = KINDS[platform.kind].travel
        return platform.x - swing(travel, platform.phase) + swing(travel, platform.phase + ticks)

    def _is_open(self, platform: SeenPlatform) -> bool:
        traits = KINDS[platform.kind]
        timer = self._ticks - self._set_off.get(platform.id, self._ticks)
        shut_again = timer > traits.hold + traits.recovery and not traits.breaks
        return bool(traits.opens) and timer > traits.hold and not shut_again

    def _is_over(self, platform: SeenPlatform) -> bool:
        reach = KINDS[platform.kind].width / 2 + HALF_FEET
        return abs(self._x - self._x_of(platform, self._ticks)) < reach

    def _is_still_held(self) -> bool:
        if self._under:
            return self._is_over(self._under) and not self._is_open(self._under)
        carriers = (other for other in self._seen.others if other.seat == self._on)
        return any(abs(self._x - carrier.x) < HALF + HALF_FEET for carrier in carriers)

    def _stand(self) -> None:
        self._stood += 1
        traits = KINDS[self._under.kind] if self._under else None
        if traits and traits.throw and self._stood >= traits.hold:
            self._on, self._under, self._stood = None, None, 0
            self._rise, self._slide = traits.throw, traits.fling or self._slide

    def _fall(self, walk: int) -> None:
        end = self._feet + self._rise * TICK
        slowest = -self._seen.speed * tuning.CHUTE_SINK if self._chute_open else -1e9
        for platform in self._seen.platforms:
            top, traits = platform.top, KINDS[platform.kind]
            if top > self._feet + FORGIVENESS:
                continue
            if top + tuning.ROW_GAP < end:
                break
            if top + traits.steam < end or self._rise > 0 or not self._is_over(platform):
                continue
            if top < end:
                slowest = max(slowest, -tuning.GLIDE_SPEED)
            elif not self._is_open(platform):
                self._land(platform, walk)
                return
        self._feet, self._rise = end, max(slowest, self._rise - self._pull)

    def _land(self, platform: SeenPlatform, walk: int) -> None:
        self._on, self._under, self._chute_open = platform.id, platform, False
        self._feet, self._rise = platform.top - REST_DEPTH, 0.0
        traits = KINDS[platform.kind]
        if traits.grip:
            self._slide = slide_onto_ice(walk, self._slide)
        if traits.opens:
            self._set_off.setdefault(platform.id, self._ticks)
