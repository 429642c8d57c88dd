import codecs
import re
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import settings as tries
from hypothesis import strategies as st

from shared.storage.bindings import Bindings, Group
from shared.storage.folders import Folders
from shared.storage.settings import TEMPLATE, Settings
from shared.text import i18n

SAMPLE = (Path(__file__).parent / "samples/settings-1.toml").read_text("utf-8")
P1, P2, PAD = Group


def load(folders, told, data):
    (folders.config / "settings.toml").write_bytes(data.encode() if isinstance(data, str) else data)
    return Settings.load(folders, told.append)


def everything(settings):
    values = {name: getattr(settings, name) for name in Settings.__annotations__}
    bindings = {slot: settings.bindings[slot] for slot in settings.bindings}
    return values | bindings | {"choices": settings.choices("tanks")}


def test_the_version_1_sample_opens(folders, told):
    settings = load(folders, told, SAMPLE)
    assert everything(settings) == everything(Settings(folders, print)) | {
        **{"music_volume": 3, "effects_volume": 10, "full_screen": True, "shake": False},
        **{"rumble": False, "language": "zh_CN", "speed": 80, "player_name": "Zoë 小明"},
        **{(P1, "up"): "i", (P1, "fire"): "lshift", (PAD, "fire"): "righttrigger"},
        "choices": {"difficulty": "hard", "stage": 12, "practice": True},
    }
    assert told == []


def test_nothing_is_written_until_something_changes(folders, told):
    settings = Settings.load(folders, told.append)
    settings.save()
    assert not settings.path.exists()
    settings.speed = 60
    settings.save()
    assert everything(Settings.load(folders, told.append)) == everything(settings)
    assert told == []


def test_a_new_file_starts_from_the_defaults(folders, told):
    assert everything(load(folders, told, TEMPLATE)) == everything(Settings(folders, print))


def shouted(text):
    names = re.sub(r"(?m)^(\w+ =|\[.*\])", lambda found: found[0].upper(), text)
    return names.replace("true", "True").replace("false", "FALSE").replace('"zh_CN"', '"ZH-cn"')


HAND_SAVED = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "no final newline": str.rstrip,
    "other letter case": shouted,
    "no quotes": lambda text: text.replace('"', ""),
    "curly quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text),
    "colons": lambda text: text.replace(" = ", ": "),
    "no-break spaces": lambda text: text.replace(" = ", "\xa0=\xa0").replace("ë ", "ë\xa0"),
    "words for switches": lambda text: text.replace("screen = true", 'screen = "On"'),
    "a percentage": lambda text: text.replace("80", "80%"),
    "keys by their caps": lambda text: text.replace("lshift", "Left Shift").replace('"i"', '"Ｉ"'),
    "a comment in an old code page": lambda text: "# 音量\n".encode("gbk") + text.encode(),
}


@pytest.mark.parametrize("saved", HAND_SAVED.values(), ids=HAND_SAVED)
def test_a_file_saved_by_hand_reads_the_same_and_keeps_its_comments(folders, told, saved):
    clean = everything(load(folders, told, SAMPLE))
    settings = load(folders, told, saved(SAMPLE))
    assert everything(settings) == clean

    settings.music_volume, settings.full_screen = 9, False
    settings.bindings.bind((P2, "fire"), "rctrl")
    settings.choices("tanks")["stage"] = 13
    settings.save()
    assert everything(Settings.load(folders, told.append)) == everything(settings)
    assert told == []
    written = settings.path.read_bytes().replace(b"\0", b"").decode(errors="replace")
    assert all(comment in written for comment in re.findall("#.*", SAMPLE.replace("80", "")))


def test_saving_changes_the_one_value_and_no_other_byte(folders, told):
    data = codecs.BOM_UTF8 + b"# mine \xd2\xf4\r\nMusic_Volume  = 2 # quiet\r\n\r\n# the end\r\n"
    settings = load(folders, told, data)
    settings.music_volume = 5
    settings.save()
    assert settings.path.read_bytes() == data.replace(b"= 2", b"= 5")


@pytest.mark.parametrize("value", ["11", "-1", "2.5", '"loud"', "loud", "true", "[3]", "nan", ""])
def test_one_bad_value_falls_back_alone_and_is_named(folders, told, value):
    clean = everything(load(folders, told, SAMPLE))
    settings = load(folders, told, SAMPLE.replace("music_volume = 3", f"music_volume = {value}"))
    assert everything(settings) == clean | {"music_volume": 7}
    assert len(told) == 1
    assert "music_volume cannot be" in told[0]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("musik_volume = 2", "musik_volume is not a setting"),
        ("SPEED = 60", "speed is there twice"),
        ("speed = 60", "line 2 is skipped: speed = 60"),
        ("what is this\x1b[2J", r"line 2 is skipped: what is this\x1b[2J"),
        ('controls.player1.up = "escape"', 'controls.player1.up cannot be "escape"'),
        ('controls.pad.fire = "space"', 'controls.pad.fire cannot be "space"'),
        ('player_name = "far too long a name"', "player_name cannot be"),
    ],
)
def test_a_line_that_makes_no_sense_is_named_and_stays_in_the_file(folders, told, line, named):
    settings = load(folders, told, f"speed = 70\n{line}\nshake = false\n")
    assert (settings.speed, settings.shake) == (70, False)
    assert len(told) == 1
    assert named in told[0]
    settings.rumble = False
    settings.save()
    assert line.split("\x1b")[0] in settings.path.read_text()
    assert Settings.load(folders, print).rumble is False


def test_a_key_cannot_be_given_two_jobs_but_two_can_trade(folders, told):
    settings = load(folders, told, '[controls.player1]\nup = "s"\ndown = "w"\n')
    assert (settings.bindings[P1, "up"], settings.bindings[P1, "down"], told) == ("s", "w", [])
    settings = load(folders, told, '[controls.player1]\nup = "s"\ndown = "s"\n')
    assert (settings.bindings[P1, "up"], settings.bindings[P1, "down"]) == ("w", "s")
    assert told == ['settings.toml: controls.player1.up cannot be "s", so it is "w".']


def test_binding_a_taken_key_swaps_the_two():
    bindings = Bindings()
    assert bindings.bind((P1, "fire"), "enter") == (P2, "fire")
    assert bindings[P2, "fire"] == "space"
    assert bindings.bind((P1, "fire"), "enter") is None
    assert bindings.bind((P1, "up"), "b") is None
    assert bindings.bind((PAD, "fire"), "b") is None, "the B key is not the B button"


def test_trouble_is_told_in_the_language_that_the_file_asks_for(folders, told):
    (folders.config / "settings.toml").write_text('language = "zh_CN"\nspeed = 5\n')
    Settings.load(folders, told.append, i18n.set_language)
    assert "speed 不能是 5" in told[0]


@pytest.mark.parametrize(
    "data",
    [bytes(range(256)) * 9, b"\0" * 4096, b"not settings", b"a = " + b"[" * 5000, b"#" * 300_000],
    ids=["binary", "zeros", "prose", "nested", "huge"],
)
def test_a_damaged_file_is_set_aside_and_never_over_another(folders, told, data):
    for kept in ("settings.toml.damaged", "settings.toml.damaged-2"):
        settings = load(folders, told, data)
        assert (folders.config / kept).read_bytes() == data
        assert told.pop() == f"settings.toml is damaged. It is kept as {kept}."
    settings.speed = 50
    settings.save()
    assert Settings.load(folders, told.append).speed == 50
    assert told == []


def test_an_empty_file_is_mentioned(folders, told):
    assert load(folders, told, "").speed == 100
    assert told == ["settings.toml is empty, so it starts afresh."]


def test_a_newer_file_is_left_alone(folders, told):
    newer = SAMPLE.replace("version = 1", "version = 3")
    settings = load(folders, told, newer)
    settings.speed = 50
    settings.save()
    assert settings.path.read_text("utf-8") == newer
    assert len(told) == 1
    assert "newer" in told[0]


def test_two_copies_each_keep_their_own_changes(folders, told):
    one, other = load(folders, told, SAMPLE), Settings.load(folders, told.append)
    one.speed = 50
    del one.choices("tanks")["stage"]
    other.music_volume = 0
    one.save()
    other.save()
    both = Settings.load(folders, told.append)
    assert (both.speed, both.music_volume, told) == (50, 0, [])
    assert "stage" not in both.choices("tanks")


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege, and Wine makes none")
def test_a_linked_file_stays_a_link(folders, told, tmp_path):
    real = tmp_path / "dotfiles.toml"
    real.write_text("speed = 70\n")
    (folders.config / "settings.toml").symlink_to(real)
    settings = Settings.load(folders, told.append)
    settings.speed = 90
    settings.save()
    assert settings.path.is_symlink()
    assert tomllib.loads(real.read_text()) == {"speed": 90}


ODD_LINES = [
    *("controls = 3", "controls = {pad = {fire = 'x'}}", "controls.player1.up = 'k'", "[controls]"),
    *(
        "[Controls.Player2]",
        "[[choices]]",
        "[choices]",
        "tanks.stage = 2",
        "[speed]",
        "speed.a = 1",
    ),
    *("[controls.player1", "up = 'j'", "player2 = {up = 'u'}", "= 3", "'", "x = '''", "[other]"),
    *("[controls.player1.up]", "[[controls.pad]]", "choices = {}", "SPEED = 60", "version = 'x'"),
]


@tries(max_examples=80)
@example(["controls.player1.up = 'k'"])
@given(
    st.lists(st.sampled_from([*SAMPLE.splitlines(), *ODD_LINES]) | st.text(max_size=6), max_size=12)
)
def test_whatever_the_file_holds_a_save_is_read_back(tmp_path_factory, lines):
    folders = Folders.under(tmp_path_factory.mktemp("odd"))
    settings = load(folders, [], "\n".join(lines))
    settings.speed, settings.player_name = 55, 'a "b" \\ 名'
    settings.bindings.bind((P2, "up"), "num_8")
    settings.choices("tanks")["stage"] = 30
    settings.save()
    assert everything(Settings.load(folders, [].append)) == everything(settings)


def test_choices_read_the_same_in_quotes_and_in_any_case(folders, told):
    text = '[choices.tanks]\ndifficulty = "HARD"\nstage = "12"\npractice = "Yes"\n'
    choices = load(folders, told, text).choices("tanks")
    assert (choices, told) == ({"difficulty": "hard", "stage": 12, "practice": True}, [])


def test_the_version_2_sample_opens_and_its_keys_are_never_moved(folders, told):
    folders.config.mkdir(parents=True, exist_ok=True)
    sample = (Path(__file__).parent / "samples/settings-2.toml").read_bytes()
    (folders.config / "settings.toml").write_bytes(sample)
    settings = Settings.load(folders, told.append, place_of_old_key=pytest.fail)
    keys = [settings.bindings[Group.PLAYER1, control] for control in ("up", "fire")]
    assert (keys, settings.seat_name(2), settings.extra_lives, told) == (["i", "iso"], "Max", 2, [])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Zoë", "Léa", "João", "Åsa", "Jürgen", "Núñez"]),
        ("gbk", ["小明", "王", "李玥", "王堃", "劉德華"]),
    ],
)
def test_a_name_in_an_older_code_page_is_read_and_outlives_a_save(folders, told, encoding, names):
    for name in names:
        settings = load(folders, told, f'player_name = "{name}"\n'.encode(encoding))
        settings.player2_name = "Ève 明"
        settings.save()
        again = Settings.load(folders, told.append)
        assert (again.player_name, again.player2_name, told) == (name, "Ève 明", [])
