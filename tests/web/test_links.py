import pytest

from shared.storage.links import SITE_VARIABLE, link
from web.browser.links import follow


def names(app):
    return [type(screen).__name__ for screen in app.screens]


def test_a_desktop_that_knows_the_site_shares_links(monkeypatch):
    monkeypatch.delenv(SITE_VARIABLE, raising=False)
    assert link("scene", "gjk") is None
    monkeypatch.setenv(SITE_VARIABLE, " https://example.org/games/#old\n")
    assert link("code", "A B&C") == "https://example.org/games/#code=A%20B%26C"


@pytest.mark.needs("tanks/versus")
def test_a_links_keys_are_the_options_of_play(app):
    follow(app, "play=tanks&variant=versus&teams&players=4&seat=2=novice&stage=2&seed=7")
    run = app.screens[1].run
    assert (run.options.seed, run.options.players, run.humans) == (7, 4, 3)
    assert run.options.extras.items() >= {"variant": "versus", "stage": 2}.items()


@pytest.mark.parametrize(
    "fragment",
    [
        *("", "=", "nothing", "play=", "play=chess", "play=tanks&seed=x", "play=tanks&help"),
        *("play=tanks&h", "play=tanks&seat=1=bot.py", "play=tanks&stage=/etc", "scene=own.py"),
        *(
            "code=%00%ff",
            "stage=bumpstage1-",
            "play=\x1b[2J",
            "scene=" + "x" * 999,
        ),
    ],
    ids=lambda fragment: ascii(fragment[:30]),
)
def test_a_bad_link_gets_a_message_over_the_launcher(driver, fragment):
    follow(driver.app, fragment)
    assert names(driver.app) == ["Launcher", "Message"]
    assert not driver.overflowing()
