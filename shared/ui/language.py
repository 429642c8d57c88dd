"""Turns the language setting into the language on screen."""

import locale
import os
import sys
from contextlib import suppress

from shared.i18n import CHINESE, ENGLISH, set_language
from shared.storage.files import Notify
from shared.storage.settings import AUTO
from shared.ui.fonts import chinese_font


def use_language(choice: str, notify: Notify) -> None:
    language = system_language() if choice == AUTO else choice
    if language == CHINESE and chinese_font() is None:
        language = ENGLISH
        notify(f"Chinese needs a font. {font_advice()}")  # In English: nothing else can be drawn.
    set_language(language)


def font_advice() -> str:
    if sys.platform == "win32":
        return "Install Microsoft YaHei or Noto Sans CJK SC."
    if sys.platform == "darwin":
        return "Install PingFang SC or Noto Sans CJK SC."
    return "Install Noto Sans CJK SC (fonts-noto-cjk) or WenQuanYi (fonts-wqy-microhei)."


def system_language() -> str:
    """The first of the player's preferred languages that we speak."""
    for preferred in _preferred_languages():
        if spoken := {"zh": CHINESE, "en": ENGLISH}.get(preferred[:2].lower()):
            return spoken
    return ENGLISH


def _preferred_languages() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):  # gettext's order
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        from ctypes import windll

        return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":  # An app opened from the Finder is given no LANG.
        import plistlib
        from pathlib import Path

        with suppress(OSError, ValueError, KeyError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes())["AppleLanguages"])
    with suppress(ValueError):
        return [locale.getlocale()[0] or ""]
    return []
