"""Names and figures as several screens write them."""

from shared.text.i18n import N_, _
from shared.world import TICK_RATE, Difficulty

DIFFICULTY_NAMES = {
    Difficulty.EASY: N_("Easy"),
    Difficulty.NORMAL: N_("Normal"),
    Difficulty.HARD: N_("Hard"),
}


def who_won(lead: int, name: str, score: str) -> str:
    """`lead` is by how much the player did better than `name`, whose figure is `score`."""
    if lead:
        line = _("You beat {name} ({score})!") if lead > 0 else _("{name} wins, with {score}.")
    else:
        line = _("You tied with {name} ({score}).")
    return line.format(name=name, score=score)


def clock_time(ticks: int, *, round_up: bool = False) -> str:
    """Rounded up, a countdown reads 0:00 only at its end, and a late time never reads as par."""
    minutes, seconds = divmod((ticks + round_up * (TICK_RATE - 1)) // TICK_RATE, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
