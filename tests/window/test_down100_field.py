"""What all the variants show, and four heroes, in the real window."""

import pytest

from devtools.sound.score import read_scores
from devtools.tour.steps import show, to_its_end
from down100.bot.expert import WALK
from down100.mode import MODE
from down100.rules.heroes import Cause
from down100.rules.kinds import Kind
from down100.rules.things import Thing, ThingKind
from down100.view.ending import Ending
from shared.commands import IDLE
from shared.draw.canvas import Canvas
from shared.run import Run
from shared.world import Event, Options
from tests.down100.shafts import floor, flying, shaft, standing

pytestmark = pytest.mark.needs("down100/arcade")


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


def test_the_last_one_alive_is_pictured_as_the_winner_however_he_ended(driver, app, pictures):
    spikes = floor(Kind.SPIKES)
    world = shaft([spikes], flying(30, -20), flying(spikes.x, 150, seat=1, life=1))
    run = Run(MODE, world.options, world=world)
    to_its_end(driver, run)
    assert isinstance(app.screens.top, Ending)
    assert (world.state.survivor, world.heroes[1].killed_by) == (1, Cause.SPIKES)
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
    ],
)
def test_each_new_thing_is_drawn_and_heard(driver, heard, kind, things, sounds):
    platform = floor(kind)
    world = shaft([platform], flying(platform.x, 130), things=things)
    world.heroes[0].x = world.x_of(platform)
    show(driver, Run(MODE, world.options, world=world))
    for _look in range(4):
        driver.ticks(32)
        assert driver.overflowing() == []
    assert {f"down100/{name}" for name in sounds} <= set(heard) <= set(read_scores())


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


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_page_of_help_and_every_size_of_team_fits(driver, app, front, language):
    driver.use_language(language)
    for variant in MODE.variants():
        front.show_help(variant)
        page = app.screens.top
        while app.screens.top is page:
            driver.wait(0.4)
            assert driver.overflowing() == []
            driver.tap("enter")
    for variant, players in (("adventure", 1), ("adventure", 3), ("arcade", 4), ("versus", 2)):
        if variant not in MODE.variants():
            continue
        lives = 5 * ("extra_lives" in MODE.variants()[variant].uses)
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
    for variant in MODE.variants():
        front.show_help(variant)
        page = app.screens.top
        while app.screens.top is page:
            assert driver.overflowing() == []
            driver.tap("enter")
    sentences = [size for text, size in sizes.items() if text.endswith((".", "。"))]
    assert len(sentences) >= 14 and set(sentences) == {3}


def test_a_note_on_the_ceiling_stays_in_front_when_a_hero_is_near(driver):
    from devtools.tour import steps
    from down100.view.banner import BANNER_FOOT, Note
    from shared.rules.geometry import Rect

    field = steps.show(driver, steps.mid_game(driver, "down100")).field
    field.banner = Note("Slime", "Land on it.", (255, 255, 255), ["down100/slime_0"], age=60)
    strip = Rect.around(field.box.centre[0], field.box.top - 20, 200, 30)
    pictures = []
    for height in (100, BANNER_FOOT):
        for hero in field.world.heroes:
            hero.y = height
        pictures.append(driver.app.compositor.capture(part=strip).tobytes())
    assert pictures[0] == pictures[1]
