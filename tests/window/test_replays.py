"""Replays, resume, rewind and take-over, through the real window."""

import msgspec
import pytest
from PIL import Image

from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from shared.app.game.end import EndScreen
from shared.app.game.pause import PauseScreen
from shared.app.game.screen import GameScreen
from shared.app.history.recent import RecentScreen
from shared.app.replays import gif
from shared.app.replays.controls import TRACK
from shared.app.replays.viewer import ReplayViewer
from shared.commands import IDLE
from shared.mods import installed_modes
from shared.party.seats import Seat
from shared.replay import SUFFIX, Playback, read_replay, write_replay
from shared.replay.model import Replay
from shared.run import Run
from shared.storage.bindings import Group
from shared.world import Difficulty, Options, Status

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


GAMES = ("down100", "tanks")


def bot_run(game="down100", ticks=600):
    run = Run(installed_modes()[game], Options(seed=5), bots=[0])
    for _ in range(ticks):
        run.step()
    return run


def watching(app, game="down100"):
    app.routes.watch(Playback(bot_run(game).replay()))
    return app.screens.top


def game_on(app):
    return next(screen for screen in reversed(app.screens) if isinstance(screen, GameScreen))


def test_the_viewer_by_keys(driver, app):
    viewer = watching(app)
    playback = viewer.playback
    driver.ticks(30)
    driver.tap("enter")
    driver.ticks(30)
    assert playback.tick == 30
    driver.tap("period", "period", "comma")
    assert playback.tick == 31
    driver.tap("right")
    assert playback.world.hash() == bot_run(ticks=331).world.hash()
    for keys, ticks in ((["up"] * 5, 8 * 20), (["down"] * 9, 20 / 4)):
        driver.tap("home", *keys, "enter")
        driver.ticks(19)
        driver.tap("enter")
        assert playback.tick == ticks
    driver.tap("f3")
    assert "Dynamic body" in driver.texts()
    driver.tap("escape")
    assert viewer not in app.screens


def test_the_viewer_by_pad(driver, app):
    pad = FakePad()
    driver.pads.plug(pad)
    viewer = watching(app, "tanks")
    for button in ("a", "dpright", "rightshoulder", "dpup", "start"):
        pad.tap(button)
        driver.ticks(1)
    assert (viewer.playback.tick, viewer.controls.speed) == (301, 2)
    pad.tap("a")
    assert game_on(app).run.ticks == 301


def test_the_viewer_by_mouse(driver, app):
    viewer = watching(app)
    driver.click(212, 24)
    driver.drag((TRACK.left, 24), (TRACK.left + TRACK.width * 0.75, 300))
    assert (viewer.controls.paused, viewer.playback.tick) == (True, 450)
    driver.click(28, 24)
    assert viewer not in app.screens


def test_it_stops_at_the_end_and_plays_again(driver, app):
    viewer = watching(app)
    driver.tap("end")
    driver.ticks(viewer.replay_field.linger + 2)
    assert viewer.controls.paused and not viewer.animated
    driver.tap("enter")
    assert viewer.playback.tick == 1


@pytest.mark.parametrize("game", GAMES)
def test_taking_over_goes_on_from_that_tick_and_sets_no_record(driver, app, game):
    viewer = watching(app, game)
    driver.tap("enter", "_5", "tab")
    driver.choose("Take over from here")
    run = game_on(app).run
    assert isinstance(app.screens.top, PauseScreen)
    assert (run.ticks, run.world.hash(), run.bots) == (300, viewer.playback.world.hash(), ())
    driver.choose("Resume")
    driver.hold("left", 3.5)  # Down 100 counts in first
    assert run.ticks > 300
    game_on(app).settle()
    assert app.profile.records.best(game) is None
    Playback(read_replay(app.profile.replays.find(run.id))).verify()


def test_after_a_loss_the_menu_offers_only_what_can_be_done(driver, app):
    run = Run(app.routes.modes["down100"], Options(seed=5))
    while run.world.status is Status.PLAYING:
        run.step([IDLE])
    app.routes.watch(Playback(run.replay()))
    viewer = app.screens.top
    driver.tap("end", "tab")
    assert "Take over from here" not in driver.texts()
    driver.choose("Watch again")
    assert viewer.playback.tick < 5 and not viewer.controls.paused


def test_only_a_game_with_ghosts_offers_a_race(driver, app):
    watching(app, "tanks")
    driver.tap("tab")
    assert "Race this ghost" not in driver.texts()
    app.screens.home()
    watching(app, "down100")
    driver.tap("tab")
    driver.choose("Race this ghost")
    assert (game_on(app).run.options.seed, game_on(app).run.bots) == (5, ())


def test_a_gif_of_the_last_seconds_shows_its_progress(driver, app, monkeypatch):
    monkeypatch.setattr(gif, "SECONDS", 1)
    viewer = watching(app, "tanks")
    driver.tap("enter", "right", "tab")
    driver.choose("Save the last seconds as a GIF")
    driver.ticks(29)
    assert "50%" in driver.texts()
    driver.ticks(30)
    assert "GIF saved" in driver.texts()
    assert driver.overflowing() == []
    with Image.open(app.screens.top.path) as movie:
        assert (movie.n_frames, movie.width) == (30, 416)
        first = movie.convert("RGB")
        movie.seek(29)
        assert movie.convert("RGB").tobytes() != first.tobytes()
    assert viewer.playback.tick == 300
    driver.choose("Copy its path")
    assert app.get_clipboard_text() == str(app.screens.top.path)


def test_the_list_pins_watches_and_deletes_after_asking(driver, app):
    older, newer = bot_run(ticks=10), bot_run("tanks", 10)
    for run in (older, newer):
        app.profile.replays.keep(run, set())
    app.screens.push(RecentScreen(app.shell, app.profile, app.routes))
    driver.tap("down")
    driver.click(676, 94)  # Pin
    path = app.profile.folders.replays / (older.id + SUFFIX)
    assert app.screens.top.focused.path == path
    assert not any(path.name in text for text in driver.texts())
    driver.tap("c", "enter")
    assert app.get_clipboard_text() == str(path)
    assert app.screens.top.playback.replay.header.id == older.id
    driver.tap("escape", "delete", "enter")
    assert path.exists()
    driver.tap("delete")
    driver.choose("Delete")
    assert not path.exists()
    assert app.screens.top.focused.header.id == newer.id


def test_what_cannot_be_played_says_why(driver, app, tmp_path):
    (tmp_path / "cut").write_bytes(bot_run(ticks=10).replay().to_bytes()[:-9])
    app.routes.open_replay(tmp_path / "cut")
    assert any("cut short" in text for text in driver.texts())
    app.routes.open_replay(app.profile.replays.find("gone"))
    assert "It has been deleted or moved." in driver.texts()


def test_a_replay_from_other_rules_says_so(driver, app, monkeypatch):
    replay = bot_run(ticks=10).replay()
    monkeypatch.setattr(replay.mode(), "rules_of", lambda options: "newer")
    app.routes.watch(Playback(replay))
    driver.ticks(2)
    assert any("other rules" in text for text in driver.texts())


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_text_fits(driver, app, language):
    driver.use_language(language)
    app.screens.push(RecentScreen(app.shell, app.profile, app.routes))
    assert driver.overflowing() == []
    run = bot_run("tanks", 10)
    run.taken_over = True
    write_replay(app.profile.folders.replays / ("a very long name " * 9 + SUFFIX), run.replay())
    (app.profile.folders.replays / ("坏" * 60 + SUFFIX)).write_text("hello")
    app.screens.push(RecentScreen(app.shell, app.profile, app.routes))
    for key in ("p", "delete", "escape", "down", "enter", "f3", "tab"):
        driver.tap(key)
        assert driver.overflowing() == []
    assert isinstance(app.screens[-2], ReplayViewer)


@pytest.mark.parametrize(("game", "card"), list(zip(GAMES, range(2), strict=True)))
def test_closing_the_window_suspends_and_continue_resumes_paused(driver, app, game, card):
    app.routes.ui_of(app.routes.modes[game]).play(Options(seed=5))
    run = game_on(app).run
    while run.ticks < 50:
        driver.hold("left", 0.1)
    tick, state = run.ticks, run.world.hash()

    again = Driver.fresh(driver.home)
    again.tap(*["right"] * card)
    assert app.screens.top.focused.label == "Continue"
    again.tap("enter", "enter")
    again.ticks(10)
    assert isinstance(app.screens.top, PauseScreen)
    assert (game_on(app).run.ticks, game_on(app).run.world.hash()) == (tick, state)


def test_practice_rewinds_after_a_death_and_sets_no_record(driver, app):
    run = Run(app.routes.modes["down100"], Options(seed=5, extras={"layout": "classic"}))
    run.practice = True
    game = app.routes.ui_of(run.mode).start(run)
    while not isinstance(app.screens.top, EndScreen):
        driver.ticks(10)
    died_at = run.ticks
    driver.hold("r", 0.5)
    assert (app.screens.top, run.world.status) == (game, Status.PLAYING)
    assert run.ticks <= died_at - 30
    game.settle()
    assert app.profile.records.best("down100") is None


def test_an_unexpected_error_saves_its_replay_beside_the_log(driver, app, monkeypatch):
    app.routes.ui_of(app.routes.modes["down100"]).play(Options())
    run = game_on(app).run
    while run.ticks < 20:
        driver.ticks(1)
    app.guard.strict = False
    monkeypatch.setattr(type(run.world), "step", lambda world, commands: 1 / 0)
    driver.ticks(1)
    (saved,) = app.profile.folders.logs.glob(f"*{SUFFIX}")
    assert read_replay(saved).header.ticks == 21
    assert saved.with_suffix(".log").exists()


def test_the_mouse_keeps_its_replay_on_the_way_to_the_buttons(driver, app):
    for ticks in (10, 11, 12):
        app.profile.replays.keep(bot_run(ticks=ticks), set())
    app.screens.push(listing := RecentScreen(app.shell, app.profile, app.routes))
    second, third = (200, 490), (200, 400)
    driver.click(*second)
    driver.frame()
    driver.send("on_mouse_motion", *third, 0, 0)
    assert (app.screens.top, listing.cursor.index) == (listing, 1)
    driver.click(*second)
    assert app.screens.top.playback.replay.header == listing.focused.header


def test_the_list_says_how_far_each_run_got(driver, app):
    for mode, extras, where in (
        ("tanks", {"stage": 7}, "Stage 7"),
        ("demos", {"scene": "spring"}, "A spring of exact height"),
    ):
        run = Run(app.routes.modes[mode], Options(extras=extras))
        run.step([IDLE])
        app.profile.replays.keep(run, set())
        app.screens.push(RecentScreen(app.shell, app.profile, app.routes))
        assert where in driver.texts()
    assert {"Tank Battle · Campaign", "Unfinished · 0"} <= set(driver.texts())


@pytest.mark.parametrize("odd", [None, [1], {"a": 1}, "\x1b[2J", 1.5])
def test_a_strangers_options_describe_nothing(odd):
    for mode in installed_modes().values():
        assert mode.describe_setting(Options(extras={"stage": odd, "scene": odd})) == ""


def test_continue_offers_every_held_game_and_the_oldest_leaves_with_a_notice(driver, app):
    for stage in (1, 2, 3, 4):
        assert not app.compositor.toasts.waiting
        run = Run(app.routes.modes["tanks"], Options(extras={"stage": stage}))
        run.step([IDLE])
        app.profile.replays.suspend(run)
        app.profile.replays.wait()
    assert "The oldest is now in Replays" in app.compositor.toasts.waiting[0]
    again = Driver.fresh(driver.home)
    assert "The oldest is now in Replays" in app.compositor.toasts.waiting.pop()  # still unseen
    again.tap("right", "enter", "enter")
    labels = [row.label for row in app.screens.top.rows()]
    assert labels == [f"Campaign · Stage {stage} · 0 · Normal" for stage in (4, 3, 2)]
    again.choose(labels[2])
    assert game_on(app).run.world.stage_number == 2
    again.choose("Save and quit")
    assert (
        len(app.profile.replays.all_suspended("tanks")) == 3 and not app.compositor.toasts.waiting
    )


def test_a_replay_is_on_the_disk_before_its_record(driver, app, monkeypatch):
    app.routes.ui_of(app.routes.modes["down100"]).play(Options(seed=5))
    game, found = game_on(app), []
    while game.run.world.score < 2:
        driver.ticks(1)
    written = app.profile.folders.recent_replays / f"{game.run.id}.bumpreplay"
    monkeypatch.setattr(app.profile.records, "add", lambda record: found.append(written.exists()))
    game.settle()
    assert found == [True]


def test_giving_up_keeps_the_record_and_holds_no_game(driver, app):
    app.routes.ui_of(app.routes.modes["down100"]).play(Options(seed=5))
    run = game_on(app).run
    while run.world.score < 2:
        driver.ticks(1)
    driver.tap("escape")
    driver.choose("Give up")
    driver.choose("Give up")
    assert len(app.screens) == 1 and app.profile.replays.suspended("down100") is None
    assert app.profile.records.best("down100").replay_id == run.id and app.profile.replays.find(
        run.id
    )


@pytest.mark.parametrize("game", GAMES)
def test_escape_just_after_a_loss_goes_to_the_result(driver, app, game):
    app.routes.ui_of(app.routes.modes[game]).play(Options(seed=5, difficulty=Difficulty.HARD))
    while not game_on(app).lost:
        driver.ticks(1)
    driver.tap("escape")
    assert isinstance(app.screens.top, EndScreen)


@pytest.mark.needs("tanks/versus")
def test_the_card_names_four_seats_the_variant_and_a_loss_to_a_bot(driver, app):
    options = Options(players=4, extras={"variant": "versus"})
    run = Run(app.routes.modes["tanks"], options, [Seat("Mei"), None, "casual", "expert"])
    run.step([IDLE] * 2)
    replay = run.replay()
    results = (Status.LOST, Status.LOST, Status.PLAYING, Status.PLAYING)
    header = msgspec.structs.replace(replay.header, results=results)
    app.profile.replays.saved.add(Replay(header, replay.keyframes))
    app.screens.push(RecentScreen(app.shell, app.profile, app.routes))
    wanted = {"Mei", "Player 2", "Casual bot", "Expert bot", "Lost", "Tank Battle · Versus"}
    assert wanted <= set(driver.texts()) and driver.overflowing() == []


def test_a_long_list_makes_only_the_rows_in_sight(driver, app):
    data = bot_run(ticks=10).replay().to_bytes()
    app.profile.folders.replays.mkdir(parents=True)
    for number in range(200):
        (app.profile.folders.replays / f"{number}{SUFFIX}").write_bytes(data)
    app.screens.push(listing := RecentScreen(app.shell, app.profile, app.routes))
    driver.tap("up")
    assert (listing.cursor.index, driver.texts().count("★ Down 100 · Arcade")) == (199, 6)


def test_a_shortcut_on_a_move_key_takes_ctrl_and_says_so(driver, app):
    for ticks in (10, 11):
        app.profile.replays.keep(bot_run(ticks=ticks), set())
    app.shell.settings.bindings.bind((Group.PLAYER1, "down"), "p")
    app.screens.push(listing := RecentScreen(app.shell, app.profile, app.routes))
    driver.tap("p")
    assert (listing.cursor.index, listing.focused.pinned) == (1, False)
    assert "Ctrl" in driver.texts() and driver.overflowing() == []
    driver.tap("p", modifiers=2)
    assert listing.focused.pinned
