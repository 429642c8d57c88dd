"""What each seat has done in a match, counted from its events, and the Cup's awards for it."""

from down100.rules.heroes import Cause
from down100.rules.shaft import Shaft
from down100.variants.versus.state import state_of
from shared.mode import Award
from shared.text.i18n import N_
from shared.world import TICK_RATE, Event

AWARDS = {
    "knockouts": Award(N_("Undertaker"), N_("Rivals knocked out: {count}")),
    "shoves": Award(N_("Sharp Elbows"), N_("Shoves that landed: {count}")),
    "hauntings": Award(N_("Poltergeist"), N_("Hits from beyond the grave: {count}")),
    "crates": Award(N_("Magpie"), N_("Crates opened: {count}")),
    "hats": Award(N_("Human Hat"), N_("Landings on a rival's head: {count}")),
    "spikes": Award(N_("Pincushion"), N_("Landings on spikes: {count}")),
    "ceilings": Award(N_("Ceiling Inspector"), N_("Visits to the ceiling: {count}")),
    "falls": Award(N_("Gravity's Friend"), N_("Falls out of the shaft: {count}")),
}

_BLAME = 2 * TICK_RATE  # ticks for which a blow counts as the cause of a knockout
_BLOWS = frozenset({"shoved", "haunted", "swapped", "quaked", "blast"})
_OWN = {  # by an event's type and kind
    ("land", "hero"): "hats",
    ("hurt", Cause.SPIKES): "spikes",
    ("hurt", Cause.CEILING): "ceilings",
    ("die", Cause.FALL): "falls",
}
_DONE_TO_OTHERS = {"shoved": "shoves", "haunted": "hauntings"}


def note(shaft: Shaft, event: Event) -> None:
    if event.seat is None:
        return
    kit = state_of(shaft).kits[event.seat]
    if feat := "crates" if event.type == "crate" else _OWN.get((event.type, event.kind or "")):
        _count(shaft, event.seat, feat)
    if event.type in _BLOWS and event.id is not None:
        others = kit.blamed if kit.blamed_at == shaft.tick else ()
        kit.blamed, kit.blamed_at = tuple(sorted({*others, event.id})), shaft.tick
        if feat := _DONE_TO_OTHERS.get(event.type):
            _count(shaft, event.id, feat)
    elif event.type == "die" and shaft.tick - kit.blamed_at <= _BLAME:
        for seat in kit.blamed:
            _count(shaft, seat, "knockouts")
            shaft.events.append(Event("knockout", event.x, event.y, event.seat, seat))


def _count(shaft: Shaft, seat: int, feat: str) -> None:
    state = state_of(shaft)
    feats = list(state.feats)
    feats[seat] = feats[seat] | {feat: feats[seat].get(feat, 0) + 1}
    state.feats = tuple(feats)
