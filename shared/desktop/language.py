"""Turns the language setting into the language on screen."""

import locale
import os
import sys
from contextlib import suppress
from functools import lru_cache

from shared.desktop.fonts import chinese_font
from shared.i18n import CHINESE, ENGLISH, set_language
from shared.storage.files import Notify
from shared.storage.settings import AUTO


def use_language(choice: str, notify: Notify) -> None:
    set_language(_drawable(system_language() if choice == AUTO else choice, notify))


def missing_font() -> str:
    """What to tell a player who wants Chinese, if anything. In English, which can be drawn."""
    return "" if chinese_font() else f"Chinese needs a font. {font_advice()}"


@lru_cache(maxsize=1)  # So the player is told on choosing it, and not at every change of settings.
def _drawable(language: str, notify: Notify) -> str:
    if language == CHINESE and (advice := missing_font()):
        notify(advice)
        return ENGLISH
    return language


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
