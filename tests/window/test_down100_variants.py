"""Adventure, Versus and four heroes, in the real window."""

import pytest
from msgspec.structs import replace

from devtools.driver import Driver
from devtools.sound.score import read_scores
from devtools.tour import STOPS
from devtools.tour.steps import show, to_its_end
from down100.bot.expert import WALK
from down100.mode import MODE
from down100.rules.heroes import Cause
from down100.rules.match import Phase
from down100.rules.platforms import Kind
from down100.rules.quest import Medal
from down100.rules.things import Thing, ThingKind
from down100.rules.tuning import FIELD_HEIGHT
from down100.view.ending import Ending
from shared.commands import IDLE
from shared.draw.canvas import Canvas
from shared.run import Run
from shared.world import Difficulty, Event, Options
from tests.down100.shafts import floor, flying, shaft, standing


@pytest.fixture
def front(app):
    return app.routes.ui_of(MODE)


@pytest.fixture
def pictures(driver, monkeypatch):
    """Gives the names of those on screen now, bodies' sprites apart."""
    names, draw = [], Canvas.picture

    def spy(canvas, source, *where, **how):
        names.append(source)
        draw(canvas, source, *where, **how)

    def on_screen():
        names.clear()
        driver.drawn()
        return [name.removeprefix("down100/") for name in names if isinstance(name, str)]

    monkeypatch.setattr(Canvas, "picture", spy)
    return on_screen


def values(app, label):
    """All that a row of the top menu can be turned to."""
    seen = []
    while (row := next(r for r in app.screens.top.rows() if r.label == label)).value not in seen:
        seen.append(row.value)
        row.change(1)
    return seen


def near_the_first_checkpoint():
    """A person's run, whose keys the expert has pressed so far."""
    run = Run(MODE, Options(3, 1, Difficulty.HARD, {"variant": "adventure", "extra_lives": 3}), [0])
    while run.world.scroll < 19 * run.world.course.floor_height - 6:
        run.step()
    run.give_seats_to_bots([])
    run.world.state.quest = replace(run.world.quest, gems=0, hurt=False)
    return run


def test_a_checkpoint_and_its_medals_are_kept_and_unlock_a_hero(driver, app, front):
    game = show(driver, near_the_first_checkpoint())
    assert game.music == "down100"
    driver.ticks(30)
    assert {"Gold Mine", "Checkpoint"} <= set(driver.texts())
    assert game.music == "down100-mine"
    for _tick in range(130):
        game.field.animate()
    assert {"A new hero!", "Frog"} <= set(driver.texts())

    driver = Driver.fresh(driver.home)
    front = app.routes.ui_of(MODE)
    won = [item.name for group in front.honours() for item in group.items if item.won]
    assert won == ["Old Keep · Through", "Old Keep · Unhurt", "Frog"]
    front.open()
    driver.tap("right")
    assert values(app, "Start from") == ["1 · Old Keep", "20 · Gold Mine"]
    assert values(app, "Hero") == ["Miner", "Cat", "Robot", "Wizard", "Frog"]
    driver.choose("Start from")
    driver.tap("down", "left")
    driver.choose("Play")
    game = app.screens[-2]
    assert (game.run.world.floor, game.field.line_up[0].id) == (20, "frog")
    assert not game.run.counts_for_records


def test_after_a_loss_one_press_goes_on_from_the_checkpoint(driver, app):
    to_its_end(driver, near_the_first_checkpoint())
    assert "Go on from Gold Mine" in driver.texts()
    driver.tap("enter")
    assert app.screens[-2].run.world.floor == 20


def test_passing_the_flags_keeps_the_checkpoint_though_the_floor_never_turns(driver, app, front):
    run = Run(MODE, Options(2, extras={"variant": "adventure"}), [0])
    flags = 19 * run.world.course.floor_height - FIELD_HEIGHT
    while run.world.scroll < flags + 8:
        run.step()
    run.give_seats_to_bots([])
    show(driver, run)
    driver.ticks(1)
    assert front.progress.checkpoint == 0
    run.world.state.heroes[0] = flying(run.world.heroes[0].x, -10, rise=-200)
    run.world.load(run.world.save())
    driver.wait(4)
    assert (run.world.floor, run.world.status, front.progress.checkpoint) == (18, "lost", 1)
    assert "Go on from Gold Mine" in driver.texts()


@pytest.mark.parametrize("helped_by", ["practice", "rewound", "taken_over"])
def test_practice_earns_nothing(front, helped_by):
    run = Run(MODE, Options(extras={"variant": "adventure", "zone": 3}))
    run.world.state.quest = replace(run.world.quest, medals=((2, Medal.RICH),))
    setattr(run, helped_by, True)
    front.progress.keep(run, run.world)
    assert (front.progress.checkpoint, front.progress.medal_count) == (0, 0)


def test_a_bot_in_the_team_wins_checkpoints_but_no_medals(front):
    run = Run(MODE, Options(players=2, extras={"variant": "adventure", "zone": 3}), [1])
    run.world.state.quest = replace(run.world.quest, medals=((2, Medal.RICH),))
    front.progress.keep(run, run.world)
    assert (front.progress.checkpoint, front.progress.medal_count) == (3, 0)


@pytest.mark.parametrize("variant", ["arcade", "adventure"])
def test_only_practice_starts_in_a_zone_that_was_never_reached(driver, app, front, variant):
    choices = app.shell.settings.choices(MODE.id)
    choices.update(variant=variant, zone=3, hero_1="king", hero_2="miner")
    front.open()
    for practice, first_floor in ((False, 1), (True, 60)):
        choices["practice"] = practice
        driver.choose("Play")
        field = app.screens[-2].field
        assert field.world.floor == first_floor
        assert [hero.id for hero in field.line_up] == ["miner", "cat", "robot", "wizard"]
        app.screens.remove(app.screens[-2])


def test_the_ending_can_be_skipped_and_leads_to_the_result(driver, app):
    STOPS["down100-vault"](driver)
    assert "Skip" in driver.texts()
    driver.tap("enter")
    driver.ticks(2)
    assert "You made it!" in driver.texts()
    assert "Keep going down" not in driver.texts()


def test_a_match_shows_its_score_and_a_rematch_is_one_press(driver, app):
    STOPS["down100-versus-score"](driver)
    assert {"takes the round", "Expert bot", "Player 3", "First to 3"} <= set(driver.texts())
    driver.wait(2.5)
    assert {"Round 5", "Match point", "P1", "P3", "P3 Shove"} <= set(driver.texts())

    app.screens.home()
    STOPS["down100-versus-won"](driver)
    assert "Expert bot wins!" in driver.texts()
    driver.tap("enter")
    run = app.screens.top.run
    assert (run.world.match.wins, run.world.match.phase, run.bots) == ((0,) * 4, Phase.READY, (3,))
    assert run.options.seed != 7


def test_the_last_one_alive_is_pictured_as_the_winner_however_he_ended(driver, app, pictures):
    spikes = floor(Kind.SPIKES)
    world = shaft([spikes], flying(30, -20), flying(spikes.x, 150, seat=1, life=1))
    run = Run(MODE, world.options, world=world)
    to_its_end(driver, run)
    assert isinstance(app.screens.top, Ending)
    assert (world.survivor, world.heroes[1].killed_by) == (1, Cause.SPIKES)
    shown = pictures()
    assert "podium" in shown
    assert not any(name.startswith("spikes") for name in shown)


def thing(kind, row=5):
    return [Thing(1, kind, row, floor().x)]


@pytest.mark.parametrize(
    ("kind", "things", "sounds"),
    [
        (Kind.CART, [], {"cart"}),
        (Kind.PLANK, [], {"creak", "crumble"}),
        (Kind.MUSHROOM_LEFT, [], {"mushroom"}),
        (Kind.ICE, [], {"skid"}),
        (Kind.PLATE, [], {"warm", "hot", "burn"}),
        (Kind.VENT, [], {"steam"}),
        (Kind.PLAIN, thing(ThingKind.ICICLE, row=3), {"shiver", "icicle", "shatter", "hurt"}),
        (Kind.PLAIN, thing(ThingKind.GEM), {"gem"}),
        (Kind.SPIKES, thing(ThingKind.HELMET), {"pickup", "helmet"}),
        (Kind.FLIP, thing(ThingKind.PARACHUTE), {"pickup", "chute"}),
    ],
)
def test_each_new_thing_is_drawn_and_heard(driver, heard, kind, things, sounds):
    platform = floor(kind)
    world = shaft([platform], flying(platform.x, 130), things=things, variant="adventure")
    world.heroes[0].x = world.x_of(platform)
    show(driver, Run(MODE, world.options, world=world))
    for _look in range(4):
        driver.ticks(32)
        assert driver.overflowing() == []
    assert {f"down100/{name}" for name in sounds} <= set(heard) <= set(read_scores())


def test_gems_taken_together_show_one_sum_and_other_words_keep_clear_of_it(app, front):
    field = front.field(app.shell, shaft([floor()], standing(floor()), variant="adventure"))
    gems = [Event("gem", 100, 100, 0, amount=points) for points in (50, 100, 150)]
    field.play_events([*gems, Event("hurt", 100, 100, 0, kind="heat", amount=4)])
    points, hurt = (particle for particle in field.particles.all if particle.text)
    assert (points.text, hurt.text) == ("+300", "-4") and points.y - hurt.y >= 14


def test_after_a_rollback_effects_play_on_and_a_hero_glides(app, front):
    platform = floor()
    world = shaft([platform], standing(platform))
    field, saved = front.field(app.shell, world), world.save()
    for _tick in range(6):
        world.step([WALK[1]])
        field.follow()
    field.play_events([Event("bump", 100, 100, tick=world.tick - 4)])
    guessed, sparks = field.seat_x(0), list(field.particles.all)
    assert sparks[-1].y > 100  # the shaft has risen since

    world.load(saved)
    for _tick in range(6):
        world.step([IDLE])
    field.rebind(world)
    assert field.particles.all == sparks
    drawn = []
    for _tick in range(15):
        drawn.append(field.sprites.centre_of(0, 1)[0])
        world.step([IDLE])
        field.follow()
    assert drawn == sorted(drawn, reverse=True)
    assert (drawn[0], drawn[-1]) == pytest.approx((guessed, platform.x), abs=0.5)
    assert field.seat_x(0) == platform.x != guessed


def test_a_round_that_ended_on_a_guess_shows_no_scoreboard(driver, app):
    STOPS["down100-versus-score"](driver)
    app.screens.top.field.unconfirmed = [Event("round_over", seat=3)]
    assert "takes the round" not in driver.texts()


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_page_of_help_and_every_size_of_team_fits(driver, app, front, language):
    driver.use_language(language)
    for variant in ("adventure", "versus"):
        front.show_help(variant)
        page = app.screens.top
        while app.screens.top is page:
            driver.wait(0.4)
            assert driver.overflowing() == []
            driver.tap("enter")
    for variant, players in (("adventure", 1), ("adventure", 3), ("arcade", 4), ("versus", 2)):
        lives = 0 if variant == "versus" else 5
        run = Run(MODE, Options(9, players, extras={"variant": variant, "extra_lives": lives}))
        run.practice = True
        show(driver, run)
        assert driver.overflowing() == []
        assert driver.texts().count("×5") == players * bool(lives)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_larger_text_enlarges_every_card_of_help(driver, app, front, monkeypatch, language):
    driver.use_language(language)
    app.shell.settings.large_text = True
    app.shell.apply_settings()
    sizes, body_size = {}, Canvas.body_size

    def noted(canvas, texts):
        size = body_size(canvas, texts := list(texts))
        sizes.update(dict.fromkeys((text for text, _box in texts), size))
        return size

    monkeypatch.setattr(Canvas, "body_size", noted)
    for variant, pages in (("adventure", 5), ("versus", 1)):
        front.show_help(variant)
        for _page in range(pages):
            assert driver.overflowing() == []
            driver.tap("right")
    sentences = [size for text, size in sizes.items() if text.endswith((".", "。"))]
    assert len(sentences) >= 32 and set(sentences) == {3}
