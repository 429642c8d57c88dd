"""A visitor plays with what they have."""

import pytest

from devtools.web.tabs import SIDEWAYS, UPRIGHT

PRESSED = (
    "(turn[0] for keyframe in app.screens.showing()[0].run.replay().keyframes"
    " for turn in keyframe.open().turns())"
)
# Whether a voice of that name has been measured to make a sound.
SOUNDING = """[...bumpcade.session.sound.voices.values()].some(({{name, live}}) => {{
  if (!live || !name.includes({!r})) return false;
  live.meter ??= live.volume.connect(new AnalyserNode(live.volume.context));
  const samples = new Float32Array(2048);
  live.meter.getFloatTimeDomainData(samples);
  return samples.some((sample) => Math.abs(sample) > 0.001);
}})"""
A_PAD = """
globalThis.pad = {index: 0, id: "Mock", connected: true, axes: [0, 0],
                  buttons: Array.from({length: 16}, () => ({pressed: false}))};
navigator.getGamepads = () => [pad];
"""


def until_played(tab, test):
    tab.until_python(f"any({test} for command in {PRESSED})")


def boxes(tab, selector):
    found = f"[...document.querySelectorAll({selector!r})]"
    return tab.js(f"{found}.map((each) => each.getBoundingClientRect().toJSON())")


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1


@pytest.mark.short
def test_a_game_by_keyboard_with_sound_goes_on_after_a_reload(visit, host, site_url):
    host.missing = "files/more_"  # No game may have to wait for those.
    tab = visit()
    assert "Tank Battle" in tab.text("#announcer")
    tab.press("ArrowRight")
    tab.until(SOUNDING.format("launcher"))
    tab.press("Enter")
    tab.until_screen("SetupScreen")
    tab.until("document.querySelector('#announcer').textContent.includes('Difficulty')")
    tab.press("Enter")
    tab.until_screen("GameScreen")
    tab.key("ArrowUp", True)
    until_played(tab, "command.heading == 'up'")
    tab.key("ArrowUp", False)
    tab.until(SOUNDING.format("tanks/"))
    hosts = tab.js("performance.getEntriesByType('resource').map((each) => each.name)")
    assert [name for name in hosts if not name.startswith((site_url, "blob:"))] == []

    run, ticks = tab.python("top.run.id, top.run.ticks")
    assert tab.open(site_url) == "ready"
    assert tab.python("app.profile.replays.suspended('tanks').id") == run
    tab.press("ArrowRight", "Enter")
    tab.until_screen("SetupScreen")
    tab.press("Enter")
    tab.until_screen("PauseScreen")
    assert tab.python("top.game.run.ticks") >= ticks


def test_a_round_of_the_cup_counts_and_the_cup_goes_on_after_a_reload(visit, site_url):
    def begin_a_round():
        tab.until_python("top.age > 0.6")
        tab.press("Enter")
        tab.until_screen("RoundScreen")

    tab = visit()
    tab.python("from shared.party import cup; cup.ROUND_LIMIT = 60")
    tab.press("KeyC")
    tab.until_screen("HomeCup")
    begin_a_round()
    tab.until_screen("HomeCup")
    rounds, table = tab.python("len(top.cup.rounds), repr(top.cup)")
    assert rounds == 1

    assert tab.open(site_url) == "ready"
    assert "Continue the Cup" in tab.text("#announcer")
    tab.press("KeyC")
    tab.until_screen("HomeCup")
    assert tab.python("repr(top.cup)") == table
    begin_a_round()


@pytest.mark.short
def test_a_game_by_touch_upright_and_sideways(visit):
    tab = visit(size=UPRIGHT)
    tab.tap(".button", "Tank Battle")
    tab.until_screen("SetupScreen")
    tab.tap(".button .text", "Campaign")
    tab.until_screen("GameScreen")
    for size, button, test in (
        (UPRIGHT, "a", "command.fire"),
        (SIDEWAYS, "dpup", "command.heading"),
    ):
        tab.resize(size)
        tab.frames(4)
        tab.touch(tab.middle_of(f"[data-button={button}]"))
        until_played(tab, test)
        tab.touch(None)
        (field,), keys = boxes(tab, "#field"), boxes(tab, ".key")
        assert (
            min(field["width"], field["height"]) >= tab.js("Math.min(innerWidth, innerHeight)") - 1
        )
        assert not any(overlap(field, key) for key in keys)
        assert min(min(key["width"], key["height"]) for key in keys) >= 44
    tab.tap("[data-button=start]")
    tab.until_screen("PauseScreen")


def test_a_name_is_typed_with_the_phones_keyboard_and_rooms_are_explained(visit):
    tab = visit(size=UPRIGHT)
    tab.tap(".button", "Play together")
    for row in ("Use phones", "other computers"):
        tab.tap(".button", row)
        tab.middle_of(".text", "need the desktop app")
        tab.tap(".button", "OK")
    tab.tap(".button", "Change name")
    tab.until("document.activeElement.matches('#sheet input')")
    tab.js("document.activeElement.value = '小明<b>'")
    tab.tap("#sheet button", "Done")
    tab.middle_of(".text", "小明<b>")
    assert tab.python("app.shell.settings.player_name") == "小明<b>"


def test_a_game_by_gamepad_pauses_when_it_is_unplugged(visit, host):
    def press(button):
        """In one go, since on a slow machine a held button would repeat."""
        poll = f"pad.buttons[{button}].pressed = down; bumpcade.session.frame(0);"
        tab.js(f"[true, false].forEach((down) => {{ {poll} }})")
        tab.frames()

    host.script = A_PAD
    tab = visit()
    press(15)
    press(0)
    tab.until_screen("SetupScreen")
    press(0)
    tab.until_screen("GameScreen")
    tab.js("pad.axes = [0, -1]")
    until_played(tab, "command.heading == 'up'")
    tab.js("pad.connected = false")
    tab.until_screen("PauseScreen")


def test_keys_steer_by_their_place_on_a_french_keyboard(visit):
    tab = visit("#play=tanks&seed=7")
    tab.until_screen("GameScreen")
    tab.js("dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyW', key: 'z'}))")
    until_played(tab, "command.heading == 'up'")
    assert tab.python("app.keyboard_layout().character_at('w')") == "z"


@pytest.mark.short
def test_the_picture_is_sharp_and_comes_back_after_a_lost_context(visit, host):
    host.pixels = True
    tab = visit("#scene=circles")
    tab.js("bumpcade.session.still = true")
    tab.python("app.screens.fade = 1")
    tab.resize((1000, 700))
    tab.frames(4)
    (box,) = boxes(tab, "#picture")
    assert tab.js("picture.width") == round(box["width"] * tab.js("devicePixelRatio"))
    pixels = "sorted(app.compositor.capture().crop((0, 668, 1280, 720)).getcolors())"
    before = tab.python(pixels)
    assert len(before) > 3
    tab.js(
        "void (globalThis.loser = picture.getContext('webgl2').getExtension('WEBGL_lose_context'))"
    )
    for change, event in (("loseContext", "lost"), ("restoreContext", "restored")):
        listen = f"picture.addEventListener('webglcontext{event}', () => done())"
        tab.js(f"new Promise((done) => ({listen}, loser.{change}()))")
        tab.frames(4)
    assert tab.python(pixels) == before


SHAKEN = """
from shared.draw.canvas import SCREEN
def picture(origin, shake):
    def draw(canvas):
        canvas.rect(SCREEN, (0, 0, 0))
        with canvas.zoomed(origin, 1, SCREEN.inset(100)), canvas.shaken(*shake):
            canvas.rect(SCREEN.inset(102), (0, 0, 90))
            canvas.text("Bump", SCREEN.inset(100))
        canvas.text("Still", SCREEN)
    return app.compositor.capture(draw)
picture((0, 0), (7, -4)) == picture((7, -4), (0, 0)) != picture((0, 0), (0, 0))
"""


def test_a_shaken_drawing_is_the_moved_one(visit, host):
    host.pixels = True
    assert visit().python(SHAKEN)
