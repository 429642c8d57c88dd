"""Names and figures as several screens write them."""

from shared.text.i18n import N_
from shared.world import TICK_RATE, Difficulty

DIFFICULTY_NAMES = {
    Difficulty.EASY: N_("Easy"),
    Difficulty.NORMAL: N_("Normal"),
    Difficulty.HARD: N_("Hard"),
}


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICK_RATE, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
