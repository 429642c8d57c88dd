"""What a player has found and opened in Survival: keeping it, listing it, and choosing from it."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from shared.app.game_ui import Honour, Honours
from shared.plain import Plain
from shared.run import Run
from shared.text.i18n import _
from shared.ui.menu import Row, choice_row
from shared.ui.shell import Shell
from tanks.variants.survival import tables
from tanks.variants.survival.state import state_of
from tanks.variants.survival.tables import SUPPLIES, TANKS, UPGRADES, USUAL_TANK, Upgrade
from tanks.view.campaign import world_of
from tanks.view.looks import sentences
from tanks.view.progress import Progress


def medal_count(progress: Progress) -> int:
    return tables.count_medals(map(progress.stored, progress.numbers))


def keep(shell: Shell, progress: Progress, run: Run) -> None:
    """Stores the waves cleared and the upgrades found, and tells of whatever that has opened."""
    world = world_of(run)
    if not (world.is_ours and run.people) or run.taken_over:
        return
    state, before = state_of(world.battle), medal_count(progress)
    progress.note(world.stage_number, "", state.waves.number - (not state.waves.until))
    for upgrade in {name for seat in run.people for name in state.players[seat].upgrades}:
        progress.note("found", f"/{upgrade}", 1)
    if (count := medal_count(progress)) > before:
        opened = [name for name, *_looks, need in _locks(progress) if before < need <= count]
        news = _("Opened: {names}").format(names=" · ".join(opened)) if opened else ""
        shell.notify(sentences(_("A medal!"), news))


def _locks(progress: Progress) -> Iterator[tuple[str, str, str, int]]:
    """Each field and tank: its name, its words, its picture, and the medals that open it."""
    for number, need in enumerate(tables.FIELD_MEDALS, 1):
        stage = progress.variant.stage(number)
        yield _(stage.name), _(stage.hint), f"field_{number}", need
    yield from ((_(t.title), _(t.pitch), f"{name}_1", t.medals) for name, t in TANKS.items())


def how_to_open(progress: Progress, need: int) -> str:
    words = _("Medals needed: {need}. You have {count}.")
    return words.format(need=need, count=medal_count(progress))


def recipe(evolution: Upgrade) -> str:
    one, other = (_(UPGRADES[part].title) for part in UPGRADES[evolution].needs)
    return _("Needs {one} and {other} at their top level.").format(one=one, other=other)


def honours(progress: Progress) -> list[Honours]:
    count, won, opened, found = medal_count(progress), [], [], []
    for number, wave in product(progress.numbers, tables.MEDAL_WAVES):
        field, cleared = _(progress.variant.stage(number).name), progress.stored(number) >= wave
        how = _("Clear wave {number} on this field.").format(number=wave)
        won.append(Honour(field, how, f"tanks/medal_wave_{wave}", cleared))
    for title, words, picture, need in _locks(progress):
        how = words if count >= need else sentences(words, how_to_open(progress, need))
        opened.append(Honour(title, how, f"tanks/{picture}", count >= need))
    for name, row in UPGRADES.items():
        if name not in SUPPLIES:
            how = sentences(_(row.pitch), recipe(name)) if row.needs else _(row.pitch)
            taken = progress.stored("found", f"/{name}") > 0
            found.append(Honour(_(row.title), how, f"tanks/upgrade_{name}", taken))
    return [
        Honours(_("Survival: medals"), won),
        Honours(_("Survival: fields and tanks"), opened),
        Honours(_("Survival: upgrades found"), found),
    ]


def open_tanks(progress: Progress) -> list[str]:
    return [name for name, tank in TANKS.items() if tank.medals <= medal_count(progress)]


def chosen_tank(choices: Plain, progress: Progress, place: int) -> str:
    """The choices come from a file that people edit, so one that is not open counts for none."""
    name = choices.get(f"tank_{place + 1}")
    return str(name) if name in open_tanks(progress) else USUAL_TANK


def tank_row(choices: Plain, progress: Progress, place: int) -> Row:
    names, chosen = open_tanks(progress), chosen_tank(choices, progress, place)
    note = _(TANKS[chosen].pitch)
    if coming := next((tank for name, tank in TANKS.items() if name not in names), None):
        more = _("Medals open more: you have {count}, and the next needs {need}.")
        note = sentences(note, more.format(count=medal_count(progress), need=coming.medals))
    titles = {name: _(TANKS[name].title) for name in names}
    return choice_row(
        _("Tank"), titles, chosen, partial(choices.__setitem__, f"tank_{place + 1}"), note
    )
