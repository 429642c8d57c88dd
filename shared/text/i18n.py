"""Translations, from the gettext catalogues in `resources/locale/`.

Wrap what a player reads in `_()` where it is shown. `N_()` marks a constant that is translated
later. Fill blanks after translating: `_("Floor {floor}").format(floor=3)`.
"""

from functools import cache

from resources import ROOT

ENGLISH = "en"
CHINESE = "zh_CN"
LOCALES = ROOT / "locale"

_language = ENGLISH


@cache
def catalogue(language: str) -> dict[str, str]:
    if language == ENGLISH:
        return {}
    import polib

    files = sorted((LOCALES / language).glob("*.po"))
    return {e.msgid: e.msgstr for file in files for e in polib.pofile(file).translated_entries()}


def set_language(language: str) -> None:
    global _language
    _language = language


def language() -> str:
    return _language


def _(text: str) -> str:
    return catalogue(_language).get(text, text)


def N_(text: str) -> str:
    return text
