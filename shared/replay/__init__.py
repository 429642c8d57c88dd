"""Recorded runs: one mechanism behind replays, resume, rewind and ghosts."""

from shared.replay.file import SUFFIX, read_replay, write_replay
from shared.replay.model import Header, Replay
from shared.replay.playback import Playback

__all__ = ["SUFFIX", "Header", "Playback", "Replay", "read_replay", "write_replay"]
