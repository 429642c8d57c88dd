"""Options, rules versions, and the walls between variants."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import down100
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.variants import VARIANTS
from shared.cli.main import main
from shared.commands import IDLE, Command
from shared.errors import BumpcadeError
from shared.rules.schema import NewerDataError
from shared.storage.challenge import challenge_code, read_code
from shared.world import Options
from tests.down100.shafts import floor, flying, run, run_until, shaft, types

pytestmark = pytest.mark.needs("down100/arcade")


@pytest.mark.parametrize(
    ("extras", "version"),
    [
        ({}, "1-935ef1fa"),
        ({"extra_lives": 1}, "1-d31fac2d"),
        ({"zone": 2}, "1-1d3be88d"),
        ({"extra_lives": 2, "zone": 1}, "1-6d52f552"),
    ],
)
def test_arcade_keeps_its_released_rules_versions(extras, version):
    assert MODE.rules_of(Options(extras=extras)) == version


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))
def test_every_figure_of_a_tuning_changes_the_rules_version(monkeypatch, variant):
    usual, versions = variant.tuning, {variant.rules_version(Options())}
    for name in usual.__struct_fields__:
        monkeypatch.setattr(variant, "tuning", replace(usual, **{name: None}))
        versions.add(variant.rules_version(Options()))
    assert len(versions) == 1 + len(usual.__struct_fields__)
    assert usual.shaft in (tuning.BASIC_FIGURES, tuning.ALL_FIGURES)


def test_no_common_figure_is_left_out_of_the_tunings():
    figures = {name for name in vars(tuning) if name.isupper()} - {"T", "BASIC_FIGURES"}
    assert figures - {name for name, _value in tuning.ALL_FIGURES} == {"ALL_FIGURES"}


def test_only_the_table_imports_a_variant_and_common_code_names_none():
    """This is what lets a variant's folder and its row be deleted."""
    root = Path(down100.__file__).parent
    for file in [*root.rglob("*.py"), *(root.parent / "bumpcade").rglob("*.py")]:
        code = file.read_text("utf-8")
        homes = set(re.findall(r"down100\.variants\.(\w+)", code))
        if file != root / "variants" / "__init__.py":
            assert homes <= {file.parent.name}, file
        if file.parent in (root / "rules", root / "bot", root / "view"):
            assert not re.search(rf"\.(quest|match)\b|\"({'|'.join(VARIANTS)})\"", code), file


def test_deleting_a_row_moves_no_other_variants_challenge_code(monkeypatch):
    *others, last = VARIANTS
    options = Options(5, 2, extras={"variant": last})
    code = challenge_code(MODE, options)
    for name in others[1:]:
        monkeypatch.setattr(
            MODE, "variants", lambda n=name: {k: v for k, v in VARIANTS.items() if k != n}
        )
        assert (challenge_code(MODE, options), read_code(code, [MODE])[1]) == (code, options)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))
def test_the_fields_that_a_variant_adds_to_an_observation_are_documented(variant):
    seen = MODE.create(Options(0, 2, extras={"variant": variant.id})).observe(0)
    page = (Path(down100.__file__).parents[1] / "docs/bots.md").read_text("utf-8")
    names = [name for own in (seen.quest, seen.match) if own for name in own.__struct_fields__]
    assert [name for name in names if f"`{name}`" not in page] == []


def test_fire_does_nothing_in_arcade():
    firing, idle = MODE.create(Options(0, 2)), MODE.create(Options(0, 2))
    for _ in range(30):
        firing.step([Command(fire=True)] * 2), idle.step([IDLE] * 2)
    assert firing.hash() == idle.hash()


def test_a_state_of_an_unknown_variant_is_newer_and_not_damaged():
    state = MODE.create(Options()).snapshot()
    state["options"]["extras"] = {"variant": "time-attack", "laps": 3}
    state["platforms"][0][2] = "trampoline"
    with pytest.raises(NewerDataError):
        MODE.restore(state)


@pytest.mark.parametrize("extras", [{"zone": 5}, {"extra_lives": 6}, {"rounds": 4}, {"zome": 1}])
@pytest.mark.parametrize("variant", VARIANTS)
def test_unusable_extras_are_refused_by_name(variant, extras):
    with pytest.raises(BumpcadeError, match=next(iter(extras))):
        MODE.create(Options(0, 2, extras={"variant": variant, **extras}))


@pytest.mark.parametrize("variant", [id for id, v in VARIANTS.items() if "extra_lives" in v.uses])
def test_a_hero_comes_back_once_for_each_extra_life(variant):
    world = MODE.create(Options(extras={"variant": variant, "extra_lives": 2}))
    ends = [e for e in run(world, 5000) if e.type in ("rescue", "die") and e.kind != "net"]
    assert (types(ends), ends[0].kind, world.status) == (
        ["rescue", "rescue", "die"],
        "life",
        "lost",
    )


def test_an_extra_life_makes_a_safe_floor_if_none_is_in_sight():
    spikes = floor(Kind.SPIKES)
    world = shaft([spikes], hero := flying(192, 70, life=1), extra_lives=1)
    run_until(world, "rescue")
    assert (hero.life, hero.on, spikes.kind) == (12, spikes.id, Kind.PLAIN)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))
@pytest.mark.parametrize(
    ("name", "flag"), [("belts", "--no-belts"), ("zone", "--zone=ice"), ("rounds", "--rounds=5")]
)
def test_a_flag_is_refused_by_a_variant_that_would_ignore_it(capsys, variant, name, flag):
    status = main(["sim", "down100", "--variant", variant.id, "--players=2", "--ticks=1", flag])
    users = " or ".join(id for id, other in VARIANTS.items() if name in other.uses)
    refusal = f"{flag.split('=')[0]} needs --variant {users}."
    assert (status != 0, refusal in capsys.readouterr().err) == (name not in variant.uses,) * 2
