"""Names and figures as several screens write them."""

from shared.text.i18n import N_
from shared.world import TICK_RATE, Difficulty

DIFFICULTY_NAMES = {
    Difficulty.EASY: N_("Easy"),
    Difficulty.NORMAL: N_("Normal"),
    Difficulty.HARD: N_("Hard"),
}


def clock_time(ticks: int, *, round_up: bool = False) -> str:
    """Rounded up, a countdown reads 0:00 only at its end, and a late time never reads as par."""
    minutes, seconds = divmod((ticks + round_up * (TICK_RATE - 1)) // TICK_RATE, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
