import json

import pytest

from shared.cli.main import main
from shared.run import Run
from shared.world import Options
from tanks.mode import MODE
from tanks.stages import Stage, stage_text

pytestmark = pytest.mark.needs("tanks/campaign")


def sim(capsys, *args):
    status = main(["sim", "tanks", *args])
    out, err = capsys.readouterr()
    return status, json.loads(out.splitlines()[-1]) if out else None, err


def test_sim_plays_a_numbered_stage(capsys):
    status, state, err = sim(capsys, "--stage", "35", "--ticks", "200")
    assert (status, err, state["stage"], state["tick"], state["base"]) == (0, "", 35, 200, True)


def test_sim_plays_a_stage_file_and_warns_about_it(capsys, tmp_path):
    path = tmp_path / "two tanks.txt"
    path.write_text(stage_text(Stage(enemies=("fast", "power"))))
    status, state, err = sim(capsys, "--stage", str(path), "--bot")
    assert (status, state["status"], state["enemies_left"]) == (0, "won", 0)
    assert "Few enemies" in err


@pytest.mark.parametrize(("stage", "status"), [("0", 2), ("36", 2), ("missing.txt", 1)])
def test_a_stage_that_is_not_there_is_named(capsys, stage, status):
    found, state, err = sim(capsys, "--stage", stage)
    assert (found, state) == (status, None)
    assert stage in err


def test_only_the_campaign_enters_the_records():
    assert Run(MODE, Options(extras={"stage": 7})).counts_for_records
    own = Options(extras={"stage_text": stage_text(Stage())})
    assert not Run(MODE, own).counts_for_records
