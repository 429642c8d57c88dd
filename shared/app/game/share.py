"""The messages that a player pastes to friends: a challenge, and a day's result."""

from datetime import date

from shared.app.game.results import signature
from shared.mode import Mode
from shared.run import Run
from shared.storage.challenge import Target, challenge_code
from shared.storage.daily import Mark, daily_options, day_of, strip_of
from shared.storage.links import link
from shared.text.i18n import _
from shared.ui.menu_screens import Message
from shared.ui.shell import Shell

# Each mark's emoji, and the sign that our font has for it. They differ in shape as well as colour.
SIGNS = {
    Mark.CLEAN: ("🟩", "✓"),
    Mark.GRAZED: ("🟡", "•"),
    Mark.BATTERED: ("🔺", "▲"),
    Mark.LOST: ("💀", "✗"),
    Mark.WON: ("🏆", "★"),
}
_IN_OUR_FONT = str.maketrans(dict(SIGNS.values()))


def has_score_to_beat(run: Run) -> bool:
    """A match has winners instead, and a score that was rewound or a bot's is nobody's."""
    variant = run.mode.variant(run.options)
    honest = run.humans > 0 and not (run.practice or run.rewound or run.taken_over)
    return honest and not (variant and variant.competitive)


def score_words(score: str, *, assisted: bool) -> str:
    return _("{score} (assisted)").format(score=score) if assisted else score


def daily_lines(mode: Mode, day: date, score: str, strip: list[Mark]) -> list[str]:
    """The strip says how each stretch went, and nothing of what was in it."""
    options = daily_options(mode, day)
    variant = mode.variant(options)
    twist = variant and variant.twist_of(options)
    game = f"{_(mode.title)} · {_(twist.title)}" if twist else _(mode.title)
    return [f"{game}: {score}", *["".join(SIGNS[mark][0] for mark in strip)] * bool(strip)]


def daily_heading(day: date) -> str:
    return _("Bumpcade daily {date}").format(date=day.isoformat())


def copy(shell: Shell, lines: list[str], advice: str = "") -> None:
    """Puts a message on the clipboard, and shows it."""
    text = "\n".join(filter(None, lines))
    shell.window.set_clipboard_text(text)
    shown = f"{text.translate(_IN_OUR_FONT)}\n\n{advice}".strip()
    shell.screens.push(Message(shell, _("Copied"), shown))


def share_run(shell: Shell, run: Run) -> None:
    mode, options, scored = run.mode, run.options, has_score_to_beat(run)
    target = Target(signature(run), run.world.score, run.assisted) if scored else None
    code = challenge_code(mode, options, target) or ""
    score = score_words(mode.score_text(options, run.world.score), assisted=run.assisted)
    if scored and (day := day_of(run)):
        lines = [daily_heading(day), *daily_lines(mode, day, score, strip_of(run))]
    else:
        dare = (
            _("Beat my {score} in Bumpcade's {game}.") if scored else _("Play Bumpcade's {game}.")
        )
        lines = [dare.format(score=score, game=_(mode.title))]
    if address := link("code", code):
        copy(shell, [*lines, address], _("A friend who opens the link gets this very run."))
    else:
        advice = _("A friend who enters it under Today's challenge gets this very run.")
        copy(shell, [*lines, _("The code is {code}").format(code=code)], advice)
