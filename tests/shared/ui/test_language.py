import pytest

from shared.desktop import language
from shared.text import i18n


@pytest.mark.parametrize(
    ("environment", "spoken"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh_CN"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "C"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "ja:zh_CN:en"}, "zh_CN"),
    ],
)
def test_auto_follows_the_system(monkeypatch, environment, spoken):
    monkeypatch.setattr("shared.desktop.fonts.chinese_font", lambda: "a font")
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(variable, environment.get(variable, ""))
    language.use_language("auto", pytest.fail)
    assert i18n.language() == spoken


def test_with_no_chinese_font_it_stays_in_english_and_names_one(monkeypatch):
    monkeypatch.setattr("shared.desktop.fonts.chinese_font", lambda: None)
    told = []
    for _change_of_settings in range(3):
        language.use_language("zh_CN", told.append)
    assert i18n.language() == "en"
    assert ["Noto Sans CJK SC" in notice for notice in told] == [True]
    for choice in ("en", "zh_CN"):
        language.use_language(choice, told.append)
    assert len(told) == 2
