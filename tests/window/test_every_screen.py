import pkgutil
import re
from importlib import import_module
from itertools import product

import pytest

from shared.text import i18n

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


VIEW_PACKAGES = ("shared.ui", "shared.app", "down100", "tanks", "demos.view")


def kinds_of(base):
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def test_every_screen_fits_its_text_in_either_language_and_survives_a_monkey(driver):
    """One lap serves both, since getting to the screens is most of the work."""
    from devtools.endurance_window import Monkey
    from shared.ui.screen import Screen
    from shared.ui.toasts import Toasts

    english = {text for text, ours in i18n.catalogue(i18n.CHINESE).items() if text != ours}
    met, faults = set(), []

    def look(name):
        driver.wait(0.2)
        met.update(type(driver.app.screens.top).__mro__)
        for language, large in product(("zh_CN", "en"), (True, False)):
            driver.use_language(language)
            driver.app.compositor.canvas.large_text = large
            drawn = driver.drawn()
            faults.extend((name, language, large, each.text) for each in drawn if not each.fits)
            # A key cap is never translated, and may spell a word that is.
            phrases = {each.text for each in drawn if re.search(r"\w \w", each.text)}
            if language == "zh_CN":
                faults.extend((name, "untranslated", text) for text in phrases & english)

    driver.use_language("zh_CN")
    for _name in Monkey(driver, seed=0).visits(events=20, draw_every=10, look=look):
        driver.use_language("zh_CN")  # for what the next screen translates as it opens
        driver.app.compositor.toasts = Toasts()  # without the notices that the monkey caused
    assert faults == []
    for package in VIEW_PACKAGES:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    ours = {kind for kind in kinds_of(Screen) if kind.__module__.startswith(VIEW_PACKAGES)}
    assert ours - met == set()


def test_text_that_overflows_is_found(driver, monkeypatch):
    monkeypatch.setattr(driver.app.routes.modes["tanks"], "pitch", "far too long " * 20)
    assert driver.overflowing() == ["far too long " * 20]
