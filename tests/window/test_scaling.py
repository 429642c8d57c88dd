"""The picture in windows of other sizes, and the wheel."""

import pytest


def colours(picture):
    return {colour for _count, colour in picture.getcolors(1 << 24)}


@pytest.mark.parametrize(("size", "blended"), [((1600, 900), False), ((800, 450), True)])
def test_late_frames_are_enlarged_with_no_blending(driver, app, size, blended):
    driver.resize(*size)
    app.screens.fade = 1
    plain = colours(app.compositor.capture())
    assert colours(driver.shot()) - plain
    for _frame in range(20):
        app.lateness.note(1)
    assert bool(colours(driver.shot()) - plain) == blended


def test_the_bars_are_black_after_a_window_that_had_none(driver):
    driver.resize(1600, 900)
    driver.resize(1600, 1000)
    assert colours(driver.shot().crop((0, 0, 1600, 49))) == {(0, 0, 0)}


def test_a_trackpads_fractions_reach_screens_as_whole_steps(driver, app, monkeypatch):
    steps = []
    monkeypatch.setattr("shared.desktop.window.perf_counter", lambda: 1e12)
    monkeypatch.setattr(app.support, "scroll_scale", 1)
    monkeypatch.setattr(app, "_wheel", type(app._wheel)())
    monkeypatch.setattr(app.screens.top, "point", lambda pointer: steps.append(pointer.scroll))
    for _event in range(17):
        driver.send("on_mouse_scroll", 10, 10, 0, -0.125)
    assert steps == [-1, -1, -1]
