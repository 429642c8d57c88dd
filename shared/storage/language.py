"""Which language the setting "auto" stands for on this system."""

import locale
import os
import sys
from contextlib import suppress

from shared.i18n import CHINESE, ENGLISH
from shared.storage.settings import AUTO


def resolve_language(setting: str) -> str:
    """For "auto", the first of the player's preferred languages that we speak."""
    if setting != AUTO:
        return setting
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
