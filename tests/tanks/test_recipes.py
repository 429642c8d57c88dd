"""The blocks of docs/extending-tanks.md run word for word, with public names alone."""

import ast
import re
import sys
from pathlib import Path

import pytest

import bumpcade
from shared.cli.main import main
from shared.world import Options
from tanks.kinds import KINDS, Kind, Model, add_kind
from tanks.mode import MODE
from tanks.rules.brains import BRAINS, add_brain
from tanks.variants import VARIANTS, add_variant
from tests.tanks.games import through_json
from tests.tanks.in_the_window import front

PAGE = (Path(__file__).parents[2] / "docs" / "extending-tanks.md").read_text("utf-8")
ENEMY, VARIANT = re.findall(r"```python\n(.*?)```", PAGE, re.S)


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys):
    """Runs a block, checks what it prints, and afterwards takes away what it added."""
    monkeypatch.chdir(tmp_path)
    before = [(table, set(table)) for table in (KINDS, BRAINS, VARIANTS)]

    def follow(block):
        names = {"__name__": __name__}
        exec(block, names)
        assert capsys.readouterr().out == block.rpartition("# ")[2]
        assert through_json(names["run"].world).hash() == names["run"].world.hash()
        return names["run"]

    yield follow
    for table, keys in before:
        for key in set(table) - keys:
            del table[key]


def test_the_recipes_import_only_public_names():
    public = {"bumpcade": bumpcade.__all__, "bumpcade.tanks": bumpcade.tanks.__all__}
    for node in ast.walk(ast.parse(ENEMY + VARIANT)):
        if isinstance(node, ast.ImportFrom) and node.module != "dataclasses":
            assert {name.name for name in node.names} <= set(public[node.module])


def test_a_new_enemy_is_in_the_rules_version_of_only_the_stages_that_list_it(follow):
    usual = [MODE.rules_of(Options(extras={"variant": name})) for name in VARIANTS]
    options = follow(ENEMY).options
    with_crabs = MODE.rules_of(options)
    KINDS[Kind("crab")] = Model(speed=30, bullet_speed=2, hits=1, score=1)
    assert MODE.rules_of(options) != with_crabs
    assert [MODE.rules_of(Options(extras={"variant": name})) for name in VARIANTS] == usual


def test_a_new_variants_replay_verifies(follow):
    follow(VARIANT)
    assert main(["replay", "bounty.bumpreplay", "--verify"]) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="a spawned worker has only installed mods")
def test_a_contest_plays_a_new_variant(follow):
    follow(VARIANT)
    contest = "contest tanks expert novice --variant bounty --seeds 1 --ticks 60"
    assert main(contest.split()) == 0


@pytest.mark.parametrize("block", [ENEMY, VARIANT], ids=["enemy", "variant"])
def test_each_is_set_up_and_played_in_the_window(driver, follow, block):
    options = follow(block).options
    driver.app.shell.settings.choices("tanks")["variant"] = MODE.variant_id(options)
    front(driver).open()
    driver.shot()
    front(driver).show_help(MODE.variant_id(options))
    driver.shot()
    front(driver).play(options)
    driver.tap("enter")
    driver.wait(2)
    assert driver.overflowing() == []
    assert driver.app.screens.top.run.world.tick > 60


def test_a_name_that_is_taken_is_refused():
    first = next(iter(VARIANTS.values()))
    for add, *what in (
        (add_kind, "fast", KINDS["basic"]),
        (add_brain, "patrol", None),
        (add_variant, first),
    ):
        with pytest.raises(ValueError, match="there is already"):
            add(*what)
