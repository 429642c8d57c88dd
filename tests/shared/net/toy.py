"""A game that costs almost nothing to run, in which every input matters."""

from shared.commands import Command, Direction
from shared.mode import Mode, Variant
from shared.plain import BadDataError, to_plain
from shared.world import Event, Options, SeatResult, Status, World


class Race(World):
    def __init__(self, options):
        self.options, self.tick, self.status, self.events = options, 0, Status.PLAYING, []
        self.places = [0] * options.players
        self.firing = [False] * options.players
        self.alive = [True] * options.players
        self.trail = options.seed

    def step(self, commands):
        self.tick += 1
        self.events = []
        for seat, command in enumerate(commands):
            self.places[seat] += command.x
            self.trail = (self.trail * 31 + self.places[seat] + command.y) % 1_000_003
            if command.fire and not self.firing[seat]:
                self.events.append(Event("shot", seat=seat, id=self.trail))
            if command.fire and self.alive[seat] and self.tick == self.options.extras.get("trap"):
                self.alive[seat] = False
                self.events.append(Event("die", seat=seat))
            if command.fire and self.tick in self.options.extras.get("gem", ()):
                self.events.append(Event("gem", seat=seat, id=1))
            self.firing[seat] = command.fire
        if self.options.extras.get("sudden") and not all(self.alive):
            self.status = Status(self.options.extras["sudden"])
        elif self.tick == self.options.extras.get("length"):
            self.status = Status.WON
        if self.status is not Status.PLAYING:
            self.events.append(Event("end"))
        self.stamp_events()

    def save(self):
        return self.tick, self.status, [*self.places], [*self.firing], [*self.alive], self.trail

    def load(self, saved):
        self.tick, self.status, places, firing, alive, self.trail = saved
        self.places, self.firing, self.alive = [*places], [*firing], [*alive]

    def packed_state(self):
        return repr((self.tick, self.places, self.alive, self.trail)).encode()

    def snapshot(self):
        return to_plain({"options": self.options, "saved": self.save()})

    def report(self):
        return {}

    @property
    def score(self):
        return self.options.extras.get("carried", 0) + self.tick

    def seat_results(self):
        return [SeatResult(self.status, place, 0) for place in self.places]


class Stages(Variant):
    id = title = pitch = "stages"
    rules = "1"

    def rules_version(self, options):
        return self.rules

    def next_options(self, world):
        extras = world.options.extras
        if world.status is Status.WON and extras.get("stages", 1) > 1:
            later = extras | {"stages": extras["stages"] - 1, "carried": world.score}
            return Options(world.trail, world.options.players, extras=later)
        return None


class Pacer:
    def think(self, observation):
        return Command(Direction.RIGHT)


class Toy(Mode):
    id = title = pitch = "toy"

    def __init__(self):
        self.variant_table = {"stages": Stages()}

    def variants(self):
        return self.variant_table

    def create(self, options):
        return Race(options)

    def restore(self, state):
        try:
            world = Race(Options(**state["options"]))
            world.load(state["saved"])
        except (LookupError, TypeError, ValueError) as problem:
            raise BadDataError(str(problem)) from None
        world.status = Status(world.status)
        return world

    def front(self):
        raise NotImplementedError

    def bot(self, options, seat):
        return Pacer()


class Audience:
    """A viewer that notes all that it is shown."""

    fateful = frozenset({"die"})
    once_per_id = frozenset({"gem"})

    def __init__(self):
        self.unconfirmed = ()
        self.events, self.statuses, self.doubted, self.rebinds = [], set(), set(), 0

    def show(self, world):
        self.world = world

    def rebind(self, world):
        self.rebinds += 1
        self.follow()

    def follow(self):
        self.statuses.add(self.world.status)
        self.doubted |= {event.type for event in self.unconfirmed}

    def play_events(self, events):
        self.events += events

    def animate(self):
        pass

    def count(self, type):
        return sum(event.type == type for event in self.events)
