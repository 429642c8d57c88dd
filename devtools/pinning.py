"""Pins whole games, so that a test notices any later change in how they play.

    python -m devtools.pinning tests/golden/FOLDER/NAME tanks --players 2 --seed 5 --keys 2
    python -m devtools.pinning tests/golden/FOLDER/NAME --replay FILE

The first form takes a mode and its options as `bumpcade sim` does. The bot plays every seat that
`--keys` does not give to random keys. The second pins a replay, over any number of stages.
"""

from __future__ import annotations

import gzip
import hashlib
import io
import json
import random
import sys
import zlib
from argparse import ArgumentParser
from collections.abc import Collection, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from devtools.random_play import random_keys
from shared.cli.main import main as bumpcade
from shared.commands import ALL_COMMANDS, Command
from shared.errors import BumpcadeError
from shared.replay import write_replay
from shared.run import Run
from shared.world import Options, Status, World

PIN_SUFFIX = ".pin.json"
REPLAY_SUFFIX = ".bumpreplay"
MANIFEST = "SHA256SUMS"
RELEASED = "released"  # the folder that takes no more games
HASH_TICKS = 120
DIGEST_BYTES = 2
MOST_TICKS = 36_000

Fields = dict[str, "Fields"]
"""The keys of an object, each with the fields of the object or list of objects under it."""

_COMMAND_OF = dict(zip(ascii_lowercase, ALL_COMMANDS, strict=False))


class Leg(msgspec.Struct):
    """Play in one world. A run has another for each later stage, and for endless play."""

    start: dict[str, Any] | None
    """A snapshot; None for the first leg, which starts from the options."""
    commands: list[str]
    """For each seat, a letter a tick, as in a replay."""


class Pin(msgspec.Struct):
    """A frame is a world before its first tick, or after any tick."""

    mode: str
    options: dict[str, Any]
    bots: list[int]
    """The seats whose commands the mode's bot must give again."""
    fields: dict[str, Any]
    """All that counts of `summary()`. Fields that are added later change no digest."""
    legs: list[Leg]
    digests: bytes = b""
    """`DIGEST_BYTES` for each frame. Each takes in the one before, so no difference stays lost."""
    hashes: list[str] = []
    """Of every `HASH_TICKS`th frame of each leg, and of its last."""
    final: dict[str, Any] = {}
    """The last `summary()`."""

    @classmethod
    def read(cls, path: Path) -> Pin:
        return msgspec.json.decode(path.read_bytes(), type=cls)


@dataclass
class Differences:
    """Where today's game first parts from a pinned one. Each is None if it never does."""

    seen: str | None = None
    hash: str | None = None
    bot: str | None = None


@dataclass(frozen=True)
class _Frame:
    world: World
    tick: int
    """Counted across legs."""
    hashed: bool
    opens_a_leg: bool
    turn: Sequence[Command]
    """The commands that come next; none at the end of a leg."""


def mode_named(mode_id: str) -> Any:
    for entry in entry_points(group="bumpcade.modes", name=mode_id):
        return entry.load()
    raise BumpcadeError(f"There is no mode called {mode_id}.")


def replay_of(pin_path: Path) -> Path:
    return pin_path.with_name(pin_path.name.removesuffix(PIN_SUFFIX) + REPLAY_SUFFIX)


def only(fields: Fields, value: Any) -> Any:
    """`value` with no fields but these, in this order."""
    if not fields:
        return value
    if isinstance(value, list):
        return [only(fields, item) for item in value]
    if isinstance(value, dict):
        return {
            key: only(inner, value[key]) if inner else value[key]
            for key, inner in fields.items()
            if key in value
        }
    return value


def check(pin: Pin) -> Differences:
    """Plays the pinned commands under today's rules, with today's bots looking on."""
    found, digest, hashes = Differences(), 0, iter(pin.hashes)
    mode, bots = mode_named(pin.mode), {}
    for index, frame in enumerate(_frames(pin)):
        world, where = frame.world, f"tick {frame.tick}"
        seen = _seen(pin.fields, world, world.summary_without_hash())
        digest = zlib.crc32(seen, digest)
        if _short(digest) != pin.digests[index * DIGEST_BYTES : (index + 1) * DIGEST_BYTES]:
            found.seen = found.seen or f"{where} differs, and is now {seen.decode()}"
        if frame.hashed and world.hash() != next(hashes):
            found.hash = found.hash or f"the hash differs by {where}"
        if frame.opens_a_leg:
            bots = {seat: mode.bot(world.options, seat) for seat in pin.bots}
        if frame.turn and not found.bot:
            for seat, bot in bots.items():
                if (command := bot.think(world.observe(seat))) != frame.turn[seat]:
                    found.bot = (
                        f"after {where}, seat {seat} gives {command}, not {frame.turn[seat]}"
                    )
    return found


def play(mode_id: str, options: Options, keys: Collection[int], ticks: int = MOST_TICKS) -> Run:
    """The seats in `keys`, from 0, get seeded random keys, and the bot plays the rest."""
    bots = [seat for seat in range(options.players) if seat not in keys]
    run = Run(mode_named(mode_id), options, bots)
    hands = [random_keys(random.Random(f"{options.seed}/{seat}")) for seat in sorted(keys)]
    for _tick in range(ticks):
        if run.world.status is not Status.PLAYING:
            break
        run.step([next(hand) for hand in hands])
    return run


def pin_replay(replay: Path, target: Path, *, with_bots: bool = True) -> Pin:
    """Writes `target` with both suffixes, and enters the two files in their folder's manifest."""
    pin_path = target.with_name(target.name + PIN_SUFFIX)
    if pin_path.exists() or (target.parent.name == RELEASED and _manifest(target.parent)):
        raise BumpcadeError(f"What is pinned never changes. Choose another place than {target}.")
    _quietly("replay", str(replay), "--verify")
    pin = _outline(replay)
    for frame in _frames(pin):
        _gather(pin.fields, frame.world.summary())
    del pin.fields["hash"]
    digest, digests = 0, bytearray()
    for frame in _frames(pin):
        pin.final = frame.world.summary()
        digest = zlib.crc32(_seen(pin.fields, frame.world, pin.final), digest)
        digests += _short(digest)
        if frame.hashed:
            pin.hashes.append(pin.final["hash"])
    pin.digests = bytes(digests)
    if not with_bots:
        pin.bots = []
    elif problem := check(pin).bot:
        raise BumpcadeError(f"The mode's bot did not play this ({problem}). Add --no-bot-check.")
    target.parent.mkdir(parents=True, exist_ok=True)
    replay_of(pin_path).write_bytes(replay.read_bytes())
    pin_path.write_bytes(msgspec.json.encode(pin) + b"\n")
    enter_in_manifest(target.parent, [pin_path, replay_of(pin_path)])
    return pin


def enter_in_manifest(folder: Path, paths: Sequence[Path]) -> None:
    sums = _manifest(folder) | _checksums(folder, paths)
    lines = (f"{checksum}  {name}\n" for name, checksum in sorted(sums.items()))
    (folder / MANIFEST).write_bytes("".join(lines).encode())


def changed_files(folder: Path) -> list[str]:
    """Lists the files that were edited, added or removed since the manifest was written."""
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST]
    differing = _manifest(folder).items() ^ _checksums(folder, files).items()
    return sorted({name for name, _checksum in differing})


def _manifest(folder: Path) -> dict[str, str]:
    path = folder / MANIFEST
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return {name: checksum for checksum, name in (line.split("  ", 1) for line in lines)}


def _checksums(folder: Path, paths: Sequence[Path]) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in paths
    }


def _frames(pin: Pin) -> Iterator[_Frame]:
    mode, tick = mode_named(pin.mode), 0
    for leg in pin.legs:
        if leg.start is None:
            world = mode.create(msgspec.convert(pin.options, Options))
        else:
            world = mode.restore(leg.start)
        for played, letters in enumerate(zip(*leg.commands, strict=True)):
            turn = [_COMMAND_OF[letter] for letter in letters]
            yield _Frame(world, tick, played % HASH_TICKS == 0, played == 0, turn)
            world.step(turn)
            tick += 1
        yield _Frame(world, tick, hashed=True, opens_a_leg=False, turn=())


def _seen(fields: Fields, world: World, summary: dict[str, Any]) -> bytes:
    terrain = getattr(world.observe(0), "terrain", None)
    rows = None if terrain is None else terrain.rows()
    return msgspec.json.encode([only(fields, summary), world.score, rows])


def _short(digest: int) -> bytes:
    return digest.to_bytes(4, "big")[:DIGEST_BYTES]


def _gather(fields: Fields, value: Any) -> None:
    if isinstance(value, list):
        for item in value:
            _gather(fields, item)
    elif isinstance(value, dict):
        for key, inner in value.items():
            _gather(fields.setdefault(key, {}), inner)


def _outline(replay: Path) -> Pin:
    """A replay's options and commands, with no digests yet."""
    header, first, *keyframes = map(json.loads, gzip.decompress(replay.read_bytes()).splitlines())
    legs = [Leg(None, first["commands"])]
    for keyframe in keyframes:
        if keyframe.get("jump"):
            legs.append(Leg(keyframe["state"], keyframe["commands"]))
        else:
            seats = zip(legs[-1].commands, keyframe["commands"], strict=True)
            legs[-1].commands = [so_far + more for so_far, more in seats]
    return Pin(header["mode"], header["options"], header.get("bots", []), {}, legs)


def _quietly(*arguments: str) -> None:
    with redirect_stdout(io.StringIO()):
        if bumpcade(list(arguments)):
            raise BumpcadeError(f"`bumpcade {' '.join(arguments)}` failed.")


def _record(sim_arguments: Sequence[str], keys: Collection[int], ticks: int, path: Path) -> None:
    _quietly("sim", *sim_arguments, "--ticks", "0", "--record", str(path))
    start = _outline(path)
    options = msgspec.convert(start.options, Options)
    if not all(0 <= seat < options.players for seat in keys):
        raise BumpcadeError(f"--keys takes seats from 1 to {options.players}.")
    write_replay(path, play(start.mode, options, keys, ticks).replay())


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser("python -m devtools.pinning", __doc__, allow_abbrev=False)
    parser.add_argument("target", type=Path, help="FOLDER/NAME, with no suffix")
    parser.add_argument("--keys", type=int, nargs="+", default=[], help="seats, from 1")
    parser.add_argument("--ticks", type=int, default=MOST_TICKS, help="the limit")
    parser.add_argument("--replay", type=Path, help="pin this replay")
    parser.add_argument("--no-bot-check", action="store_true", help="leave the bot free to change")
    args, sim_arguments = parser.parse_known_args(arguments)
    if bool(args.replay) == bool(sim_arguments):
        parser.error("give either a mode and its options, or --replay")
    try:
        with TemporaryDirectory() as scratch:
            replay = args.replay or Path(scratch, f"game{REPLAY_SUFFIX}")
            if not args.replay:
                _record(sim_arguments, {seat - 1 for seat in args.keys}, args.ticks, replay)
            pin = pin_replay(replay, args.target, with_bots=not args.no_bot_check)
    except BumpcadeError as problem:
        print(problem, file=sys.stderr)
        return 1
    ticks = sum(len(leg.commands[0]) for leg in pin.legs)
    print(f"{args.target}: {pin.final['status']} after {ticks} ticks")
    return 0


if __name__ == "__main__":
    sys.exit(main())
