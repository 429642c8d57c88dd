"""All that My stages can do to a stage or a campaign, as the rows of its two menus."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.files import cause, readable
from shared.rules.geometry import Rect
from shared.storage.links import link
from shared.text.i18n import _
from shared.ui import sharing, widgets
from shared.ui.menu import LongList, Row
from shared.ui.menu_screens import Dialog, MenuScreen, Message
from shared.ui.shell import Shell
from shared.ui.text_entry import TextEntryScreen
from tanks.editor import previews
from tanks.editor.host import StageHost
from tanks.editor.legend_screen import LegendScreen, questions
from tanks.editor.stage_folder import StageFolder
from tanks.stages import Stage, StageError
from tanks.stages.legend import Legend, LegendNeededError, legend_beside
from tanks.stages.library import MAX_STEM_LENGTH, Campaign, StageFile, contents, list_stages
from tanks.stages.reading import read_source
from tanks.stages.share_line import lines_in, share_line, shared_stages
from tanks.stages.source import MAX_BYTES, Source
from tanks.stages.stage import MAX_NAME_LENGTH
from tanks.variants import VARIANTS

Entry = Campaign | StageFile
TITLE_WIDTH = 300  # px, in a row


class BuiltInStages(MenuScreen):
    """Leaves the stack, then calls `on_done` with the stage, named in the player's language."""

    def __init__(self, shell: Shell, on_done: Callable[[Stage], object]) -> None:
        super().__init__(shell)
        self._on_done = on_done
        self._stages = [
            (f"{_(variant.title)} {number}", partial(variant.stage, number))
            for variant in VARIANTS.values()
            for number in range(1, variant.stages + 1)
        ]
        self._rows = LongList(len(self._stages), self._row)

    def title(self) -> str:
        return _("Start from a built-in stage")

    def rows(self) -> list[Row]:
        return self._rows.around(self.menu.index)

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        stage = self._stages[self.menu.index][1]()
        previews.draw_stage(canvas, stage, (), widgets.heading(canvas, _(stage.name), box, 12))

    def _row(self, index: int) -> Row:
        where, load = self._stages[index]
        return Row(_(load().name), partial(self._choose, load()), where)

    def _choose(self, stage: Stage) -> None:
        self.shell.screens.pop()
        self._on_done(replace(stage, name=_(stage.name), hint=stage.hint and _(stage.hint)))


@contextmanager
def failure_told(shell: Shell) -> Iterator[None]:
    try:
        yield
    except OSError as problem:
        shell.audio.play("ui/error")
        why = _("Your stages could not be changed: {cause}.").format(cause=cause(problem))
        shell.screens.push(Message(shell, _("Not saved!"), why))


def share_stage(shell: Shell, stage: Stage) -> None:
    line = share_line(stage)
    if address := link("stage", line):
        sharing.share_link(shell, address)
        return
    shell.window.set_clipboard_text(line)
    shell.notify(_("The stage is on the clipboard. A friend can paste it in My stages."))


class Choices(Dialog):
    """A menu that closes before the chosen row acts."""

    width = 600

    def __init__(self, shell: Shell, title: str, rows: list[Row]) -> None:
        super().__init__(shell)
        self._title = typeset.shorten(title, self.width - 60, 3)
        self._rows = [replace(row, do=partial(_leave_and_do, shell, row)) for row in rows]

    def title(self) -> str:
        return self._title

    def rows(self) -> list[Row]:
        return self._rows


class _Destinations(MenuScreen):
    def __init__(self, shell: Shell, rows: list[Row]) -> None:
        super().__init__(shell)
        self._rows = [replace(row, do=partial(_leave_and_do, shell, row)) for row in rows]

    def title(self) -> str:
        return _("Add to a campaign")

    def rows(self) -> list[Row]:
        return self._rows


def _leave_and_do(shell: Shell, row: Row) -> None:
    shell.screens.pop()
    if row.do:
        row.do()


class Chores:
    def __init__(self, host: StageHost, folder: Path, show: Callable[[Path | None], None]) -> None:
        """`show` lists `folder` again, with the focus on that file if it is there."""
        self._host, self._shell, self._folder, self._show = host, host.shell, folder, show
        self.stages = StageFolder(host.profile.folders, host.profile.notify)

    def adding_rows(self) -> list[Row]:
        built_in = partial(self._push, BuiltInStages, self._start_from)
        rows = [
            Row(_("Paste a shared stage"), self.paste),
            Row(_("Start from a built-in stage"), built_in),
        ]
        if self._folder == self.stages.home:
            rows.append(Row(_("New campaign"), self._new_campaign))
        else:
            rows.append(Row(_("New stage"), partial(self._start_from, Stage())))
        ways = sharing.ways_in() or [sharing.folder_way_out(self._shell, self._folder)]
        return [*rows, *(Row(*way) for way in ways)]

    def rows_for(self, entry: Entry) -> list[Row]:
        rename = Row(_("Rename"), partial(self._rename, entry))
        duplicate = Row(_("Duplicate"), partial(self._change, self.stages.duplicate, entry))
        folder = entry.path if isinstance(entry, Campaign) else entry.path.parent
        way_out = sharing.folder_way_out(self._shell, folder)
        if isinstance(entry, StageFile) and not sharing.where(folder):
            way_out = sharing.way_out(self._shell, entry.path)
        always = [
            Row(*way_out),
            Row(_("Delete"), partial(self.delete, entry)),
        ]
        if isinstance(entry, Campaign):
            return [rename, duplicate, *always]
        if not entry.stage:
            return always
        rows = [
            Row(_("Edit"), partial(self._host.edit, entry.path)),
            Row(_("Share"), partial(self.share, entry)),
            rename,
            duplicate,
            Row(_("Add to a campaign"), partial(self._choose_campaign, entry)),
        ]
        if legend_beside(entry.path) and questions([StageFile(entry.path, legend={})]):
            rows.append(Row(_("Change the legend"), partial(self.ask_legend, entry)))
        return rows + always

    def share(self, file: StageFile) -> None:
        share_stage(self._shell, file.titled())

    def paste(self, legend: Legend | None = None, text: str | None = None) -> None:
        text = self._shell.window.get_clipboard_text()[:MAX_BYTES] if text is None else text
        try:
            stages = shared_stages(text, "") or [read_source(Source("", text), None, legend)]
        except LegendNeededError as needed:
            self._push(LegendScreen, [needed], partial(self.paste, text=text))
        except StageError as problem:
            self._shell.audio.play("ui/error")
            advice = _("Copy a friend's shared line, or the text of a stage file, and try again.")
            why = _("The clipboard has no stage: {cause}.").format(cause=problem.detail)
            self._push(Message, _("Nothing to paste"), f"{why}\n{advice}" if text else advice)
        else:
            for stage in stages:
                self._change(self.stages.add, stage, self._folder)
            if lines_in(text) > len(stages):
                self._shell.notify(_("One of the lines is damaged or cut short, and was left out."))

    def delete(self, entry: Entry) -> None:
        if entry.path != self.stages.home and self._change(self.stages.delete, entry.path):
            self._shell.notify(_("Deleted {name}. Undo brings it back.").format(name=entry.title))

    def undo(self) -> None:
        if (deleted := self.stages.last_deleted()) and self._change(self.stages.restore, deleted):
            self._shell.notify(_("{name} is back.").format(name=readable(deleted.stem)))

    def move(self, file: StageFile, step: int) -> None:
        with failure_told(self._shell):
            self.stages.move(file.path, step)
        self._show(file.path)

    def ask_legend(self, file: StageFile) -> None:
        """Asks for a legend, once for a whole campaign."""
        with failure_told(self._shell):
            alone = file.path.parent == self.stages.home
            others = [] if alone else contents(file.path.parent)[0]
            files = [StageFile(path, legend={}) for path in dict.fromkeys([file.path, *others])]
            grids = questions([f for f in files if f is files[0] or f.size <= previews.LIGHT_BYTES])
            if grids:
                keep = partial(self._change, self.stages.set_legend, file.path)
                self._push(LegendScreen, grids, keep, legend_beside(file.path))

    def _push(
        self, screen: Callable[..., MenuScreen | TextEntryScreen], *arguments: object
    ) -> None:
        self._shell.screens.push(screen(self._shell, *arguments))

    def _change(self, change: Callable[..., Path | None], *arguments: object) -> bool:
        with failure_told(self._shell):
            self._show(change(*arguments))
            return True
        return False

    def _start_from(self, stage: Stage) -> None:
        with failure_told(self._shell):
            path = self.stages.add(stage, self._folder)
            self._show(path)
            self._host.edit(path)

    def _rename(self, entry: Entry) -> None:
        old, longest = entry.title, MAX_NAME_LENGTH
        if isinstance(entry, Campaign):
            old, longest = readable(entry.path.name), MAX_STEM_LENGTH

        def rename(name: str) -> None:
            if name.strip() not in ("", old):
                self._change(self.stages.rename, entry, name)

        self._push(TextEntryScreen, _("Rename"), old, rename, longest)

    def _new_campaign(self, *stages: Stage) -> None:
        def make(name: str) -> None:
            self._change(self.stages.add_campaign, name, stages)

        self._push(TextEntryScreen, _("Campaign name"), "", make, MAX_STEM_LENGTH)

    def _choose_campaign(self, file: StageFile) -> None:
        def add(campaign: Campaign) -> None:
            if self._change(self.stages.add, file.titled(), campaign.path):
                self._shell.notify(_("Added to {name}.").format(name=campaign.title))

        note = _("A copy of the stage goes at the campaign's end.")
        rows = [
            Row(typeset.shorten(entry.title, TITLE_WIDTH), partial(add, entry), note=note)
            for entry in list_stages(self.stages.home)
            if isinstance(entry, Campaign)
        ]
        new = Row(_("New campaign"), partial(self._new_campaign, file.titled()), note=note)
        self._push(_Destinations, [*rows, new])
