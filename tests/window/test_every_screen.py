import pkgutil
import re
from importlib import import_module

from devtools.tour import STOPS
from shared.text import i18n

VIEW_PACKAGES = ("shared.ui", "shared.app", "down100", "tanks", "demos.view")


def kinds_of(base):
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def test_the_tour_meets_every_screen_and_no_text_overflows_in_either_language(driver):
    from shared.ui.screen import Screen

    english = {text for text, ours in i18n.catalogue(i18n.CHINESE).items() if text != ours}
    met, faults = set(), []
    for name, go in STOPS.items():
        driver.use_language("zh_CN")
        go(driver)
        driver.wait(0.2)
        met.update(type(driver.app.screens.top).__mro__)
        # A key cap is never translated, and may spell a word that is.
        untranslated = {t for t in english.intersection(driver.texts()) if re.search(r"\w \w", t)}
        faults += [(name, "untranslated", text) for text in untranslated]
        for language in ("zh_CN", "en"):
            driver.use_language(language)
            for large in (False, True):
                driver.app.compositor.canvas.large_text = large
                faults += [(name, language, large, text) for text in driver.overflowing()]
        driver.app.screens.home()
    assert faults == []
    for package in VIEW_PACKAGES:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    ours = {kind for kind in kinds_of(Screen) if kind.__module__.startswith(VIEW_PACKAGES)}
    assert ours - met == set()


def test_text_that_overflows_is_found(driver, monkeypatch):
    monkeypatch.setattr(driver.app.routes.modes["tanks"], "pitch", "far too long " * 20)
    assert driver.overflowing() == ["far too long " * 20]


def test_a_monkey_finds_no_error_stuck_key_or_dead_end(driver):
    from devtools.endurance_window import Monkey

    monkey = Monkey(driver, seed=0)
    assert list(monkey.visits(events=20, draw_every=10)) == list(STOPS)
