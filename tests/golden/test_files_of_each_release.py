"""What each release stored for each variant opens whole, whatever its rules are today."""

import hashlib
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from devtools import pinning
from shared.app.cup.held import held_cup
from shared.cli.main import main
from shared.commands import IDLE
from shared.mods import installed_modes
from shared.replay import Playback, read_replay
from shared.storage.challenge import Target, read_code
from shared.storage.folders import Folders
from shared.storage.records import Records
from shared.storage.replays import ReplayLibrary
from shared.storage.tables import Table, tables_of
from shared.world import Options

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


HERE = Path(__file__).parent
MANIFESTS = {
    "released-2.0": "134268b5008c091975558512cbdd1717b1b4eee67fc23d0ec868ced6758f77a4",
    "released-3.0": "0307cced7305afe32dc83a4c04646c45bbb2fa9430cac6c4a3b0baa4193b7fae",
}
NEVER_CHANGE = ("arcade", "campaign")
GAMES = [
    name
    for release in MANIFESTS
    for mode in installed_modes().values()
    for variant in mode.variants()
    if (HERE / (name := f"{release}/{mode.id}-{variant}")).exists()
]


@pytest.fixture(params=GAMES)
def kept(request, tmp_path):
    folder = shutil.copytree(HERE / request.param, tmp_path / "kept")
    kept = SimpleNamespace(**json.loads((folder / "expected.json").read_text("utf-8")))
    kept.mode, kept.folders = installed_modes()[kept.mode], Folders.under(folder / "home")
    kept.options, kept.notices = Options(**kept.options), []
    kept.library = ReplayLibrary(kept.folders, kept.notices.append)
    kept.path = kept.library.find(kept.replay["id"])
    stored = read_replay(kept.path).keyframes[0].rules
    kept.same_rules = stored == kept.mode.rules_of(kept.options)
    yield kept
    kept.library.close()
    assert list(folder.rglob("*.damaged*")) == []


@pytest.mark.parametrize(("release", "digest"), MANIFESTS.items())
def test_the_files_have_not_changed(release, digest):
    assert pinning.changed_files(HERE / release) == []
    assert hashlib.sha256((HERE / release / pinning.MANIFEST).read_bytes()).hexdigest() == digest


def test_the_replay_plays_through_to_its_result(kept):
    playback = Playback(read_replay(kept.path))
    while not playback.finished:
        playback.step()
    world, expected = playback.world, kept.replay
    assert (playback.tick, world.status) == (expected["ticks"], expected["status"])
    assert (world.score, world.winners()) == (expected["score"], expected["winners"])


def test_the_replay_verifies_unless_its_rules_have_changed(kept, capsys):
    assert kept.same_rules or kept.variant not in NEVER_CHANGE
    assert main(["replay", str(kept.path), "--verify"]) == (0 if kept.same_rules else 3)
    if kept.same_rules:
        assert json.loads(capsys.readouterr().out)["hash"] == kept.replay["hash"]


def test_the_suspended_game_resumes_and_plays_on(kept):
    run, expected = kept.library.resume(kept.mode), kept.suspended
    assert (run.ticks, run.world.score) == (expected["ticks"], expected["score"])
    assert run.seats[0].name == "Zoë"
    if kept.same_rules:
        assert (run.world.hash(), kept.notices) == (expected["hash"], [])
    else:
        assert kept.notices == ["The rules have changed since this game was suspended."]
    began = run.world.tick
    for _ in range(60):
        run.step([IDLE])
    assert run.world.tick == began + 60


def test_a_resumed_game_is_ranked_with_the_games_that_began_under_its_rules(kept):
    run = kept.library.resume(kept.mode)
    assert {row[0] for row in kept.records} <= {Table.of_run(run).id}


def test_the_records_stay_in_view_and_the_progress_is_kept(kept):
    records = Records(kept.folders, kept.notices.append)
    shown = [
        [record.difficulty, record.score, record.name]
        for table in tables_of(kept.mode, records)
        for record in records.top(table.id)
    ]
    assert shown == [row[1:] for row in kept.records]
    assert {key: records.progress(key) for key in kept.progress} == kept.progress


def test_the_challenge_code_names_the_same_game_and_knows_if_its_rules_have_changed(kept):
    challenge = read_code(kept.code, installed_modes().values())
    target = Target(*kept.target) if hasattr(kept, "target") else None
    assert challenge == (kept.mode, kept.options, target, kept.same_rules)


@pytest.mark.needs("down100/versus")
@pytest.mark.needs("tanks/versus")
@pytest.mark.parametrize("exported", [False, True])
def test_a_cup_of_3_0_goes_on_from_its_folder_or_its_export(exported, tmp_path, monkeypatch):
    home, modes = tmp_path / "kept", installed_modes()
    if exported:
        monkeypatch.setenv("BUMPCADE_HOME", str(home))
        assert main(["import", str(HERE / "released-3.0/cup/export.bumpsave")]) == 0
    else:
        shutil.copytree(HERE / "released-3.0/cup/home", home)
    library = ReplayLibrary(Folders.under(home), print)
    held = held_cup(library, modes)
    assert (held.cup.points, held.places) == ([0, 4], [0, 2])
    assert held.resume(library, modes).seats[0].name == "Zoë"
    library.close()
