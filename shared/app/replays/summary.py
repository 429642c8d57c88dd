"""A run in words, from its header alone, which may be a stranger's."""

from contextlib import suppress

from shared.errors import UsageError
from shared.mods import installed_modes
from shared.party.seats import seat_names as distinct_names
from shared.replay import Header
from shared.text.i18n import _
from shared.world import Status


def variant_title(header: Header) -> str:
    """Empty for a game's only way to play, and for one that this version lacks."""
    mode = installed_modes().get(header.mode)
    with suppress(UsageError):
        if mode and len(mode.variants()) > 1 and (own := mode.variant(header.options)):
            return _(own.title)
    return ""


def game_title(header: Header) -> str:
    mode = installed_modes().get(header.mode)
    way = _("The Cup") if header.in_cup else variant_title(header)
    return " · ".join(filter(None, (_(mode.title) if mode else header.mode, way)))


def whereabouts(header: Header) -> str:
    """How far the run got, or failing that where it began."""
    mode = installed_modes().get(header.mode)
    if not mode:
        return ""
    reached = header.reached and mode.describe_reached(header.options, header.reached)
    return reached or mode.describe_setting(header.options)


def seat_names(header: Header) -> list[str]:
    return distinct_names(header.seats())


def result(header: Header) -> str:
    """Who won a match; or how a game ended, and its score."""
    mode = installed_modes().get(header.mode)
    with suppress(UsageError):
        if mode and (variant := mode.variant(header.options)) and variant.competitive:
            seats = zip(seat_names(header), header.results, strict=False)
            if winners := " & ".join(name for name, status in seats if status is Status.WON):
                return _("{name} wins!").format(name=winners)
    score = mode.score_text(header.options, header.score) if mode else ""
    return " · ".join(filter(None, (outcome(header), score or whereabouts(header))))


def outcome(header: Header) -> str:
    """The result from the people's side: a bot that plays on, or wins, has beaten them."""
    people = {status for seat, status in enumerate(header.results) if seat not in header.bots}
    status = header.status
    if Status.WON in people:
        status = Status.WON
    elif people == {Status.LOST}:
        status = Status.LOST
    names = {Status.WON: _("Won"), Status.LOST: _("Lost"), Status.DONE: _("Finished")}
    return names.get(status, _("Unfinished"))
