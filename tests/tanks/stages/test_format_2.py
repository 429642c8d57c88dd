import random
from dataclasses import replace

import pytest

from shared.world import Options
from tanks.editor import markers
from tanks.mode import MODE
from tanks.rules import invariants
from tanks.stages import Stage, StageError, parse_stage, stage_text
from tanks.stages.stage import TERRAIN
from tanks.variants import VARIANTS, variant_for
from tests.tanks.games import experts, through_json

SHIPPED = {
    name: [variant.stage(number) for number in range(1, variant.stages + 1)]
    for name, variant in VARIANTS.items()
}


@pytest.mark.parametrize("name", SHIPPED)
def test_each_of_our_stages_is_written_in_the_oldest_format_that_holds_it(name):
    for stage in SHIPPED[name]:
        text = stage_text(stage)
        assert text.startswith("format: 1" if name == "campaign" else "format: 2")
        assert parse_stage(text) == stage


def test_a_key_of_format_2_in_a_file_of_format_1_is_ignored_with_a_warning():
    stage = parse_stage("seconds: 30\n" + stage_text(Stage()))
    assert stage == Stage()
    assert "format: 2" in stage.notes[0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("goal: picnic", "'picnic'"),
        ("seconds: 5", "10 to 600"),
        ("boss: citadel 22 0", "inside the field"),
        ("bases: 4 4, 5 5", "do not overlap"),
        ("bases: 8 24", "clear of the spawn points"),
        ("player points: 0 0, 2 0, 4 0, 6 0, 8 0", "at most 4"),
    ],
)
def test_a_wrong_value_is_named_with_its_line(line, words):
    with pytest.raises(StageError, match=f"line 2.*{words}"):
        parse_stage("\n".join(["format: 2", line, *Stage().rows]))


def scribbled(dice):
    """Anything that the editor's brushes could make, sensible or not."""

    def cell():
        return dice.randrange(25), dice.randrange(25)

    stage = dice.choice(
        [
            s
            for name, stages in SHIPPED.items()
            for s in stages
            if VARIANTS[name].suits(s) and s.format > 1
        ]
    )
    stage = stage.painted({cell(): dice.choice(TERRAIN) for _ in range(dice.choice((0, 400)))})
    for marker in dice.choices(list(markers.Marker), k=8):
        stage = markers.placed(stage, marker, cell(), cell()) or stage
    return replace(stage, hint="")


def plays_soundly(stage, variant, players, ticks):
    extras = MODE.with_variant({"stage_text": stage_text(stage), "teams": players > 3}, variant)
    world = MODE.create(Options(1, players, extras=extras))
    for _tick, turn in zip(range(ticks), experts(world), strict=False):
        world.step(turn)
        invariants.check(world)
    assert through_json(world).hash() == world.hash()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.needs("tanks/versus")
def test_whatever_the_editor_can_make_plays_soundly(seed):
    stage = scribbled(random.Random(seed))
    plays_soundly(stage, variant_for(stage), players=2 + seed % 3, ticks=90)
