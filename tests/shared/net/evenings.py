"""Seeded evenings in which anything may go wrong, and yet nobody loses what they have earned.

`python -m tests.shared.net.evenings 300` plays that many.
"""

import random
import sys
import tempfile
from pathlib import Path

from devtools.net.memory import Wire
from devtools.net.party import Party
from shared.app.game.results import keep_cut_off_matches
from shared.app.rooms.keeping import MatchKeeper
from shared.commands import IDLE, Command, Direction
from shared.net import codes
from shared.net.codes import stored_secret
from shared.net.guest import GuestRoom, Standing
from shared.net.host import HostRoom, House
from shared.net.messages import Help
from shared.net.peer import DROP_AFTER
from shared.net.transport import Reach
from shared.replay import Playback, read_replay
from shared.replay.model import KEYFRAME_TICKS
from shared.storage.folders import Folders
from shared.storage.profile import Profile
from shared.world import Options, Status
from tests.shared.net.toy import Toy

# Only the bot goes right and only auto-fire fires, so a replay alone shows who had help.
BOTS, AUTO_FIRE = Command(Direction.RIGHT), Command(fire=True)
PEOPLES = [IDLE, Command(Direction.LEFT), Command(Direction.UP), Command(Direction.DOWN)]
STEP, STEPS = 0.5, 90  # seconds between mishaps, and how many there may be
MISHAPS = {"pause": 4, "resume": 6, "unplug": 4, "freeze": 3, "cut": 2, "leave": 1, "kill": 3}
FAIR_ENDS = {"", "The host has closed the room.", "The connection to the host was lost."}


def earned(first, world, with_bot):
    """As in the real games, a team with a bot clears stages and wins no medals."""
    stage = f"{first.seed}/{world.options.extras['stages']}"
    medals, cleared = 0 if with_bot else world.tick // 10, int(world.status is Status.WON)
    return {f"{stage}/medals": medals, f"{stage}/cleared": cleared}


def turns_of(replay):
    return [turn for keyframe in replay.keyframes for turn in keyframe.open().turns()]


class Computer:
    """Does with a room what the screens do. Nobody has a name."""

    counted, counted_for_all = {"shot": "Shots"}, frozenset()

    def __init__(self, evening, home):
        self.evening, self.folders = evening, Folders.under(home)
        self.auto_fire = evening.dice.random() < 0.2
        self.player = self.keeper = self.match = None
        self.plugged_at = 0
        self.seats, self.confirmed, self.may_lack = {}, {}, {}  # each by match
        self.launch()

    @property
    def room(self):
        return self.player and self.player.room

    def launch(self):
        self.profile = Profile(self.folders, self.evening.complaints.append)
        keep_cut_off_matches(self.profile, self.evening.party.modes)

    def keep_progress(self, run):
        for key, value in earned(run.options, run.world, run.with_bot).items():
            if value > self.profile.records.progress(key):
                self.profile.records.set_progress(key, value)

    def enter(self, make_room):
        self.player = self.evening.party.player([""])
        machine = self.player.machine
        machine.secret, machine.began = stored_secret(self.folders), self._began
        machine.hands, self.player.frame = self._hands, 1 / self.evening.dice.choice([15, 20, 30])
        self.player.room = make_room(machine)

    def leave(self):
        self.room.leave()
        self._end_match(killed=False)
        self.evening.party.players.remove(self.player)
        self.player = None

    def kill(self):
        self.evening.party.kill(self.player)
        self._end_match(killed=True)
        self.profile.close()  # lets a write in progress finish, and settles nothing
        self.player = None
        self.launch()

    def attend(self):
        room, match = self.room, self.match
        if match and match.seats:
            assert self.seats.setdefault(match.game.id, match.seats) == match.seats
            others = [c.seats.get(match.game.id) for c in self.evening.computers if c is not self]
            assert match.seats not in others
        if match and (match.finished or not room.in_match):
            self._end_match(killed=False)
        if room.closed is not None:
            assert room.closed in FAIR_ENDS or room.standing is Standing.DIALLING, room.closed
            self.leave()
        elif not (room.playing or room.ready) and room.choice:
            room.set_ready(True)

    def check(self, toy):
        """Replays each match as far as it was confirmed here, and compares what is stored."""
        self.profile.close()
        self.launch()
        records, due = self.profile.records, {}
        for id, confirmed in self.confirmed.items():
            kept = read_replay(self.profile.replays.find(id))
            turns, ticks = turns_of(confirmed), kept.header.ticks
            assert 0 <= len(turns) - ticks <= self.may_lack[id]
            assert turns_of(kept) == turns[:ticks]
            Playback(kept, toy).verify()
            (record,) = [record for record in records.top("toy") if record.replay_id == id]
            assert record.score == ticks
            assert record.with_bot == any(BOTS in turn for turn in turns[:ticks])
            lives = "extra_lives" in confirmed.header.options.extras
            assert record.assisted >= (lives or any(AUTO_FIRE in turn for turn in turns[:ticks]))
            assert record.assisted <= (lives or any(c.auto_fire for c in self.evening.computers))
            first, with_bot = confirmed.header.options, False
            world = toy.create(first)
            for turn in turns:
                if world.status is not Status.PLAYING:
                    world = toy.create(toy.next_options(world))
                world.step(turn)
                with_bot |= BOTS in turn
                for key, value in earned(first, world, with_bot).items():
                    due[key] = max(value, due.get(key, 0))
        assert {key: records.progress(key) for key in due} == due
        assert len(records.top("toy")) == len(self.confirmed)
        self.profile.close()
        assert not list(self.folders.suspended.rglob("*.suspended"))

    def _began(self, match):
        self._end_match(killed=False)
        self.match, self.keeper = match, MatchKeeper(self, match)

    def _end_match(self, killed):
        match, self.match = self.match, None
        if match and not killed:
            self.keeper.settle()
        if match and match.run.ticks:
            self.confirmed[match.game.id] = match.replay()
            self.may_lack[match.game.id] = KEYFRAME_TICKS * killed

    def _hands(self, match, tick):
        if self.auto_fire and tick % 200 == 199:
            match.note_help(Help(assisted=True))
            return [AUTO_FIRE]
        return [PEOPLES[(tick // 17 + match.seats[0]) % len(PEOPLES)]]


class Evening:
    def __init__(self, seed, folder):
        self.dice, self.toy, self.complaints = random.Random(seed), Toy(), []
        wire = Wire(self.dice.choice([0.02, 0.15]), 0.01, self.dice.choice([0, 0.05]), seed=seed)
        self.party = Party(wire, {"toy": self.toy})
        self.computers = [Computer(self, folder / str(n)) for n in range(self.dice.randint(2, 4))]
        self.host = None
        self.held_at, self.resumed_at = None, -99

    def play(self):
        for _step in range(STEPS):
            computer = self.dice.choice(self.computers)
            if computer.room and self.dice.random() < 0.3:
                self._mishap(computer, *self.dice.choices([*MISHAPS], [*MISHAPS.values()]))
            self._step()
        for computer in self.dice.sample(self.computers, len(self.computers)):
            if computer.room:
                self.dice.choice([computer.leave, computer.kill])()
                self.party.wait(STEP)
        for computer in self.computers:
            computer.check(self.toy)
        assert not self.complaints

    def _mishap(self, computer, mishap):
        room, player, now = computer.room, computer.player, self.party.wire.time
        seconds = self.dice.choice([1, 3, 7, 12])
        if mishap == "pause" and room.in_match:
            room.set_pausing(True)
        elif mishap == "resume":
            self.held_at, self.resumed_at = None, now
            for each in self.computers:
                if each.room and each.room.in_match and self.dice.random() < 0.8:
                    each.room.set_pausing(False)
        elif mishap == "unplug":
            computer.plugged_at = now + seconds
        elif mishap == "freeze":
            player.next_frame += seconds
        elif mishap == "cut":
            room.transport.break_links()
        elif mishap == "leave":
            computer.leave()
        elif mishap == "kill":
            computer.kill()

    def _step(self):
        for computer in self.computers:
            if computer.room:
                computer.player.network.unplugged = self.party.wire.time < computer.plugged_at
        self.party.wait(STEP)
        for computer in self.computers:
            if computer.room:
                computer.attend()
            elif self.dice.random() < 0.4:
                self._enter(computer)
        hosting = self.host and self.host in self.party.rooms
        if hosting:
            self._expect_a_pause_to_hold()
            for visitor in () if self.host.playing else self.host.door.knocking:
                self.host.door.answer(visitor, let_in=True)
        for computer in self.computers:
            room = computer.room
            stranded = isinstance(room, GuestRoom) and not (
                hosting and room._room == self.host.transport.identity
            )
            if stranded and self.dice.random() < 0.2:
                computer.leave()

    def _enter(self, computer):
        if self.host and self.host in self.party.rooms:
            listings = self.party.players[0].network.rooms()
            listing = next(each for each in listings if each.room == self.host.transport.identity)
            way_in = self.dice.choice([self.host.code, listing])
            computer.enter(lambda machine: GuestRoom(machine, way_in, Reach()))
            return
        house = House(countdown=0.3, interlude=0.5)
        computer.enter(lambda machine: HostRoom(machine, Reach(), house))
        self.host, self.held_at = computer.room, None
        extras = {"length": self.dice.choice([120, 170, 500]), "stages": self.dice.randint(2, 6)}
        extras |= {"extra_lives": 1} if self.dice.random() < 0.2 else {}
        self.host.choose(self.toy, Options(self.dice.randrange(10**9), extras=extras))

    def _expect_a_pause_to_hold(self):
        """A resume that was pressed may be on its way for as long as a link can be silent."""
        host = self.host
        if not host.playing or host.match.end:
            self.held_at = None
        elif self.held_at is not None:
            assert host.match.timeline.tick == self.held_at
        elif self.party.wire.time - self.resumed_at > DROP_AFTER:
            wishing = {room.member for room in self.party.rooms if room.pausing and room.in_match}
            if any(seat and seat.pausing and seat.member in wishing for seat in host.seats):
                self.held_at = host.match.timeline.tick


def main(count):
    codes._SCRYPT_COST = 2
    kept = 0
    for seed in range(count):
        with tempfile.TemporaryDirectory() as folder:
            evening = Evening(seed, Path(folder))
            try:
                evening.play()
            except Exception as problem:
                problem.add_note(f"in evening {seed}")
                raise
        kept += sum(len(computer.confirmed) for computer in evening.computers)
    print(f"{count} evenings: each of {kept} matches on a computer was kept as it was confirmed")


if __name__ == "__main__":
    main(int(sys.argv[1]))
