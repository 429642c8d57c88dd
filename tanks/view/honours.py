"""The campaigns' medals, for the page that lists every game's."""

from shared.app.game_ui import Honour, Honours
from shared.text.i18n import N_, _
from tanks.rules.state import Kind
from tanks.rules.tally import Medal
from tanks.view import looks
from tanks.view.progress import MEDAL_NAMES, Progress

_HOW = {
    Medal.CLEARED: N_("Clear every stage: {won} of {all} so far."),
    Medal.SWIFT: N_("Clear every stage within its par time: {won} of {all} so far."),
    Medal.UNHURT: N_("Clear every stage with no life lost: {won} of {all} so far."),
}


def honours_of(progress: Progress) -> Honours:
    variant, items = progress.variant, []
    bests = {number: progress.bests(number) for number in progress.numbers}
    for medal in Medal:
        won = sum(medal in best.medals for best in bests.values())
        name = f"{_(MEDAL_NAMES[medal])} {won}/{variant.stages}"
        how = _(_HOW[medal]).format(won=won, all=variant.stages)
        items.append(Honour(name, how, f"tanks/medal_{medal}", won == variant.stages))
    if variant.id == looks.FRONTIER:
        for number, best in bests.items():
            if boss := variant.stage(number).boss:
                how = _("Defeat the boss of stage {number}.").format(number=number)
                name = _(looks.ENEMY_NAMES[Kind(boss)])
                items.append(Honour(name, how, "tanks/icon_skull", bool(best.difficulty)))
    return Honours(_(variant.title), items)
