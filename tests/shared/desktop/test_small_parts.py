"""Layouts, the wheel, sizes, signals, and what is said when starting fails."""

import errno
import os
import signal
import sys
from importlib import import_module
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.cli import main as cli
from shared.desktop import opening, signals, systems
from shared.desktop.keyboard import US_CHARACTERS, Layout
from shared.desktop.lateness import Lateness
from shared.desktop.systems import linux
from shared.desktop.systems.macos import MacOS
from shared.desktop.systems.windows import Windows
from shared.desktop.wheel import Wheel

PLACES = [*US_CHARACTERS, "iso"]
SYSTEMS = (linux.Linux(), Windows(), MacOS())


@given(st.permutations([*ascii_lowercase, *",.;'-/", *"éèçàù&²^$*<!:=1", ""]))
def test_on_any_layout_each_shortcut_has_a_key_of_its_own(characters):
    layout = Layout(dict(zip(PLACES, characters, strict=True)))
    assert sorted(map(layout.name_at, PLACES)) == sorted(PLACES)
    assert all(layout.place_named(layout.name_at(place)) == place for place in PLACES)


@pytest.mark.parametrize(
    ("amounts", "gap", "steps"),
    [
        ([1, 1, -1], 0.01, [1, 1, -1]),  # a wheel
        ([0.1, 0.1], 0.5, [1, 1]),  # a Mac's wheel, turned slowly
        ([-0.25] * 9, 0.01, [-1, 0, 0, 0, -1, 0, 0, 0, -1]),  # a trackpad
        ([3, 0], 0.01, [3, 0]),
    ],
)
def test_scrolling_comes_in_whole_steps(amounts, gap, steps):
    wheel = Wheel()
    assert [wheel.steps(amount, n * gap) for n, amount in enumerate(amounts)] == steps


@pytest.mark.parametrize(
    ("resources", "dpi"),
    [(None, 96), (b"Xft.dpi:\t144\n", 144), (b"a: 1\nXft.dpi: 105.6", 106), (b"Xft.dpi: 0", 96)],
)
def test_the_scale_is_read_as_desktops_write_it(resources, dpi):
    from shared.desktop.systems.x11_window import read_dpi

    assert read_dpi(resources) == dpi


def test_a_second_signal_breaks_into_an_app_that_hangs_and_handlers_are_put_back(monkeypatch):
    asked, before = [], signal.getsignal(signal.SIGTERM)
    with pytest.raises(KeyboardInterrupt), signals.quitting_on_signals(lambda: asked.append(1)):
        signal.raise_signal(signal.SIGTERM)
        signal.raise_signal(signal.SIGTERM)  # as a closing terminal sends two at once
        monkeypatch.setattr(signals, "_PATIENCE", -1)
        signal.raise_signal(signal.SIGTERM)
    assert (asked, signal.getsignal(signal.SIGTERM)) == ([1, 1], before)


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.name)
def test_a_failure_to_start_is_named_with_this_systems_advice(system, monkeypatch):
    monkeypatch.setattr(opening, "this_system", lambda: system)
    graphics = opening.explain(type("NoSuchConfigException", (Exception,), {})())
    library = opening.explain(ImportError('Library "GLU" not found.'))
    other = opening.explain(ValueError("invalid literal for int()"))
    assert graphics == ("no OpenGL 3.3 (NoSuchConfigException)", system.graphics_advice)
    assert library == ('a library is missing (Library "GLU" not found.)', system.library_advice)
    assert "invalid literal" in other.cause
    assert "driver" not in other.advice
    assert ("Debian" in graphics.advice + library.advice) == (system.name == "Linux")


@pytest.mark.parametrize("failure", [RuntimeError("no luck"), SystemExit("bumpcade: no luck")])
@pytest.mark.parametrize("unseen", [True, False])
def test_with_no_console_a_failure_shows_a_dialog_and_leaves_a_log(
    failure, unseen, monkeypatch, tmp_path, capsys
):
    def fail(_arguments):
        raise failure

    dialogs, system = [], systems.this_system()
    monkeypatch.setattr(cli, "_run", fail)
    monkeypatch.setattr(system, "nobody_reads_errors", lambda: unseen)
    monkeypatch.setattr(system, "show_dialog", lambda _title, text: dialogs.append(text))
    assert cli.main([]) == 1
    assert "no luck" in capsys.readouterr().err
    logs = list(tmp_path.rglob("*.log"))
    assert len(dialogs) == len(logs) == unseen
    for dialog, log in zip(dialogs, logs, strict=True):
        assert "no luck" in dialog
        assert str(log) in dialog
        assert "Traceback" in log.read_text("utf-8")


def test_only_windows_takes_an_invalid_argument_for_a_closed_pipe():
    problem = OSError(errno.EINVAL, "Invalid argument")
    assert [system.is_closed_pipe(problem) for system in SYSTEMS] == [False, True, False]
    assert all(system.is_closed_pipe(BrokenPipeError()) for system in SYSTEMS)


def test_a_built_app_knows_when_its_errors_go_nowhere(monkeypatch, tmp_path):
    reading, writing = os.pipe()
    with (tmp_path / "journal").open("wb") as journal, os.fdopen(writing, "wb") as pipe:
        monkeypatch.setattr(sys, "stderr", journal)
        assert not linux.Linux().nobody_reads_errors()
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        assert linux.Linux().nobody_reads_errors()
        monkeypatch.setattr(sys, "stderr", pipe)
        assert not linux.Linux().nobody_reads_errors()
    os.close(reading)


def test_linux_starts_the_desktops_programs_without_a_builds_libraries(monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr(
        "subprocess.Popen", lambda command, env, **_: started.append((command, env))
    )
    monkeypatch.setattr("shutil.which", lambda name: name == "kdialog")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/the/build")
    linux.Linux().show_dialog("Title", "Text")
    assert linux.Linux().open_folder(tmp_path)
    assert [command[0] for command, _env in started] == ["kdialog", "xdg-open"]
    assert [env["LD_LIBRARY_PATH"] for _command, env in started] == ["", ""]


def test_linux_looks_for_joysticks_only_when_its_folder_changes(monkeypatch, tmp_path):
    asked = []
    opening.prepare_libraries()
    monkeypatch.setattr(
        import_module("pyglet.input"), "get_joysticks", lambda: asked.append(1) or []
    )
    monkeypatch.setattr(linux, "INPUT_FOLDER", tmp_path)
    pads = linux.Linux().pad_support()
    for changed in (1, 2):
        os.utime(tmp_path, (changed, changed))
        for _second in range(5):
            pads.joysticks()
        assert len(asked) == 2 * changed


def test_only_a_run_of_late_frames_counts_and_then_it_stays_counted():
    lateness = Lateness()
    for seconds in (0.5, 1 / 60, 0.005) * 100:
        lateness.note(seconds)
    assert not lateness.habitual
    for seconds in [0.025] * 12 + [0.005] * 100:
        lateness.note(seconds)
    assert lateness.habitual
