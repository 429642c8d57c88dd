"""Four players, and what every way to play shares, in the real window."""

import pytest

from devtools.fake_gamepad import FakePad
from shared.app.setup import chosen_options
from shared.draw import typeset
from shared.world import Event, Options
from tanks.mode import MODE
from tanks.rules.state import Kind
from tanks.stages import Stage, stage_text
from tanks.variants import VARIANTS
from tests.tanks.in_the_window import NAMES, front, patch, said, start, tank_of, win

pytestmark = pytest.mark.needs("tanks/campaign")


@pytest.mark.parametrize("players", [3, 4])
def test_everyone_is_named_and_fits_on_the_panels_the_tally_and_game_over(driver, players):
    for lose in (False, True):
        _game, world = start(driver, players, stage=2 + lose)
        for player in world.state.players:
            player.kills = {
                Kind(kind): 12 for kind in ("basic", "fast", "thief", "mortar", "power")
            }
            player.score, player.lives, player.stars = 999_500, 12, 4
        assert set(NAMES[:players]) <= set(driver.texts())
        world.state.base_stands = not lose
        win(driver, world)
        assert ("Game over" in driver.texts()) is lose
        assert driver.texts().count("Bo") == 2
        for language in ("zh_CN", "en"):
            driver.use_language(language)
            assert driver.overflowing() == []
        driver.app.screens.home()


def test_a_player_with_no_lives_is_told_to_borrow_one_and_can(driver):
    assert "borrow_lives" not in chosen_options(front(driver), 1).extras
    _game, world = start(driver, 2, **chosen_options(front(driver), 2).extras)
    world.state.players[0].lives = 1
    world.battle.destroy(tank_of(world), None)
    driver.wait(1)
    assert "Ada: press fire to borrow a life" in driver.texts()
    driver.tap("space")
    assert [player.lives for player in world.state.players] == [1, 2]
    assert "borrow" not in said(driver)


def test_a_player_under_trees_stands_out(driver):
    wood = Stage().painted({(x, y): "%" for x in range(2, 14) for y in range(12, 22)})
    game, world = start(driver, stage_text=stage_text(wood))
    driver.hold("up", 1.5)
    tank = tank_of(world)
    tank.shield_until = 0
    assert world.terrain.hides(tank.x, tank.y)
    here, trees = patch(driver, game, tank.x, tank.y), patch(driver, game, tank.x - 32, tank.y)
    assert here.std() > 1.5 * trees.std()
    assert (here > 220).mean() > 0.1 > (trees > 220).mean()


def test_practice_opens_the_next_stage_but_wins_no_medal(driver):
    game, world = start(driver)
    game.run.practice = True
    win(driver, world)
    assert "Swift" not in driver.texts()
    progress = driver.app.profile.records.progress
    assert (progress("tanks/stage/1"), progress("tanks/stage/1/ticks")) == (2, 0)


def test_an_own_stage_can_be_chosen_as_options_for_a_room(driver):
    ui, folder = front(driver), driver.app.profile.folders.stages
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "ford.stage").write_text(stage_text(Stage(name="Ford")), "utf-8")
    ui.open()
    driver.choose("More options")
    driver.choose("Your stage")
    assert MODE.create(chosen_options(ui)).stage.name == "Ford"
    (folder / "ford.stage").unlink()
    assert chosen_options(ui).extras == {}


def test_a_death_that_is_only_a_guess_is_not_shown(driver):
    game, world = start(driver)
    tank = tank_of(world)
    world.battle.destroy(tank, None)
    world.state.won_at = world.tick + 99
    for unconfirmed in ([Event("player_explode", tank.x, tank.y, 0)], []):
        game.field.unconfirmed = unconfirmed
        game.field.follow()
        for _tick in range(15):
            game.field.animate()
        assert game.field.sync.sprites[tank.id].visible is bool(unconfirmed)
        assert ("Stage clear!" in driver.texts()) is not bool(unconfirmed)


def test_with_a_pad_no_hint_on_the_curtain_is_named_like_a_button(driver):
    driver.pads.plug(FakePad()).tap("dpup")
    front(driver).play(Options())
    curtain = driver.app.screens.top
    hints = {hint.label: curtain.caps(hint) for hint in curtain.hints()}
    assert hints == {"Pause": ["Start"], "Skip": ["A"]}


def test_four_people_each_see_their_fire_key(driver):
    start(driver, 4)
    assert {"P1", "Space", "P2", "Enter", "P4", "Pause"} <= set(driver.texts())
    assert driver.overflowing() == []


def test_larger_text_reaches_how_to_play(driver):
    front(driver).show_help("campaign")
    usual = driver.shot()
    driver.tap("escape")
    driver.app.shell.settings.large_text = True
    driver.app.shell.apply_settings()
    front(driver).show_help("campaign")
    cards = (0, 100, 1280, 640)
    assert driver.shot().crop(cards) != usual.crop(cards)
    for _page in range(8):
        assert driver.overflowing() == []
        driver.tap("right")


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("variant", list(VARIANTS)[1:])
def test_every_page_of_help_and_every_stage_to_choose_fits(driver, language, variant):
    driver.use_language(language)
    choices = driver.app.shell.settings.choices("tanks")
    front(driver).show_help(variant)
    for _page in range(7):
        assert driver.overflowing() == []
        driver.tap("right")
    if VARIANTS[variant].stages > 1:
        choices["variant"] = variant
        front(driver).setup_rows(choices)[0].do()
        for _stage in range(VARIANTS[variant].stages):
            assert driver.overflowing() == []
            driver.tap("right")


def test_a_long_score_keeps_clear_of_the_name(driver, monkeypatch):
    _game, world = start(driver, 4)
    world.state.players[1].score, boxes = 12_345_600, {}
    canvas = driver.app.compositor.canvas
    monkeypatch.setattr(
        type(canvas), "text", lambda _c, text, box, *_, **__: boxes.update({text: box})
    )
    driver.texts()
    assert boxes["Bo"].right < boxes["12,345,600"].right - typeset.width("12,345,600")
