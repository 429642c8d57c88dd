import random

import pytest
from hypothesis import HealthCheck, settings

from devtools.xvfb import use_private_display
from shared.mods import installed_modes
from shared.text import i18n

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        for mode, variant in (name.split("/") for name in mark.args):
            if variant not in installed_modes()[mode].variants():
                pytest.skip("its variant has been deleted")


def pytest_configure(config):
    use_private_display()


@pytest.fixture(autouse=True)
def _own_home_and_english(tmp_path, monkeypatch):
    """No test touches the files of whoever runs it, or leaves another in Chinese."""
    monkeypatch.setenv("BUMPCADE_HOME", str(tmp_path / "home"))
    yield
    i18n.set_language(i18n.ENGLISH)


@pytest.fixture(autouse=True)
def _same_chance_every_time():
    random.seed(0)


@pytest.fixture
def driver(tmp_path):
    """The real window, at the launcher, with an empty data folder."""
    from devtools.driver import Driver

    driver = Driver.fresh(tmp_path / "home")
    yield driver
    if driver.app.screens:
        driver.app.unload()
    driver.app.fill_the_screen(False)
    if driver.app.get_size() != (1280, 720):
        driver.app.set_size(1280, 720)


@pytest.fixture
def app(driver):
    return driver.app


@pytest.fixture
def empty_atlas(app):
    """Tests share a window. An atlas that the earlier ones have filled forgets what was kept."""
    canvas = app.compositor.canvas
    canvas._batch.atlas.empty()
    canvas.forget_drawings()


@pytest.fixture
def heard(app, monkeypatch):
    """The names of the sounds that the app plays."""
    names = []
    monkeypatch.setattr(app.shell.audio, "play", lambda name, *_, **__: names.append(name))
    return names
