"""Turns the language setting into the language on screen."""

import os
from functools import lru_cache

from shared.desktop.systems import this_system
from shared.files import Notify
from shared.storage.settings import AUTO
from shared.text.i18n import CHINESE, ENGLISH, set_language


def use_language(choice: str, notify: Notify) -> None:
    set_language(_drawable(system_language() if choice == AUTO else choice, notify))


def missing_font() -> str:
    """What to tell a player who wants Chinese, if anything. In English, which can be drawn."""
    system = this_system()
    return "" if system.draws_chinese() else f"Chinese needs a font. {system.font_advice}"


@lru_cache(maxsize=1)  # So the player is told on choosing it, and not at every change of settings.
def _drawable(language: str, notify: Notify) -> str:
    if language == CHINESE and (advice := missing_font()):
        notify(advice)
        return ENGLISH
    return language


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
    return this_system().languages()
