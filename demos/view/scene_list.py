"""The course: its chapters, the scenes of one, and a live look at the scene in focus."""

from functools import partial

from demos.catalogue import (
    CHAPTERS,
    EXERCISE_OF,
    NAMES,
    Chapter,
    chapter_of,
    open_scene,
    scene_class,
)
from demos.scene import Scene
from demos.view import panels
from demos.view.runner import Runner
from demos.view.scene_screen import SceneScreen
from resources import palette
from shared.desktop.actions import LEFT_RIGHT, UP_DOWN, Action, Pointer, Press
from shared.desktop.systems import this_system
from shared.draw.canvas import Canvas
from shared.mode import Mode
from shared.rules.geometry import Rect
from shared.rules.rng import random_seed
from shared.storage.settings import Settings
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

CONTENTS = Rect(40, 60, 276, 564)
SCENES = Rect(324, 60, 452, 564)
ASIDE = Rect(784, 60, 456, 564)
GLIMPSE = Rect(ASIDE.left + 18, ASIDE.top - 18 - 224, 420, 224)
QUESTION = Rect(SCENES.left + 20, SCENES.top - 74, SCENES.width - 40, 62)
_CHAPTER_ROW, _SCENE_ROW = 77, 67  # px


class Progress:
    """Where the learner is in the course, kept with the settings."""

    def __init__(self, settings: Settings, mode_id: str) -> None:
        settings.check_choice(mode_id, "scene", NAMES[0], NAMES)
        self._choices = settings.choices(mode_id)

    @property
    def place(self) -> str:
        return str(self._choices.get("scene", NAMES[0]))

    @place.setter
    def place(self, name: str) -> None:
        self._choices["scene"] = name

    @property
    def seen(self) -> set[str]:
        return set(self._stored()) & set(NAMES)

    def visit(self, name: str) -> None:
        self.place = name
        self._choices["seen"] = " ".join(dict.fromkeys([*self._stored(), name]))

    def _stored(self) -> list[str]:
        """The stored list may name scenes of a later version, and those are kept."""
        return str(self._choices.get("seen", "")).split()


def chapter_row(row: int) -> Rect:
    bottom = CONTENTS.top - 12 - (row + 1) * _CHAPTER_ROW
    return Rect(CONTENTS.left + 12, bottom, CONTENTS.width - 24, _CHAPTER_ROW - 3)


def scene_row(row: int) -> Rect:
    bottom = QUESTION.bottom - 10 - (row + 1) * _SCENE_ROW
    return Rect(SCENES.left + 12, bottom, SCENES.width - 24, _SCENE_ROW - 1)


class SceneList(Screen):
    animated = True

    def __init__(self, shell: Shell, mode: Mode) -> None:
        super().__init__(shell)
        self._mode, self.progress = mode, Progress(shell.settings, mode.id)
        self._glimpse = Runner(open_scene(self.progress.place))

    def hints(self) -> list[Hint]:
        hints = [
            Hint(_("Scene"), ways=UP_DOWN),
            Hint(_("Chapter"), ways=LEFT_RIGHT),
            Hint(_("Open"), lambda: self._open(self.progress.place), Action.CONFIRM),
        ]
        if this_system().has_editor and (exercise := EXERCISE_OF.get(self.progress.place)):
            write = partial(this_system().open_exercise, exercise)
            hints.append(Hint(_("Write it yourself"), write, key="e"))
        return [*hints, *super().hints()]

    def press(self, press: Press) -> bool:
        if step := press.down:
            self._move(step)
        elif step := press.across:
            here = CHAPTERS.index(chapter_of(self.progress.place))
            self._turn_to(CHAPTERS[(here + step) % len(CHAPTERS)])
        else:
            return super().press(press)
        return True

    def point(self, pointer: Pointer) -> None:
        if pointer.scroll:
            self._move(-1 if pointer.scroll > 0 else 1)

    def _move(self, step: int) -> None:
        self._focus(NAMES[(NAMES.index(self.progress.place) + step) % len(NAMES)])

    def _turn_to(self, chapter: Chapter) -> None:
        """Moves to the chapter's first unseen scene, or else its first."""
        self._focus(min(chapter.scenes, key=self.progress.seen.__contains__))

    def _focus(self, name: str) -> None:
        if name != self.progress.place:
            self.progress.place = name
            self.shell.audio.play("ui/move")

    def _open(self, name: str) -> None:
        self.shell.audio.play("ui/confirm")
        self.show(open_scene(name, random_seed()))

    def show(self, scene: Scene) -> None:
        self.progress.visit(scene.name)
        self.shell.screens.push(SceneScreen(self.shell, scene, self.progress.visit))

    def on_update(self, seconds: float) -> None:
        if self._glimpse.scene.name != self.progress.place:
            self._glimpse = Runner(open_scene(self.progress.place))
        self._glimpse.update(seconds)
        self._glimpse.scene.events.clear()

    def draw(self, canvas: Canvas) -> None:
        seen, chapter = self.progress.seen, chapter_of(self.progress.place)
        subtitle = _("{seen} of {count} scenes seen").format(seen=len(seen), count=len(NAMES))
        widgets.page(canvas, _(self._mode.title), subtitle)
        for column in (CONTENTS, SCENES, ASIDE):
            widgets.panel(canvas, column)
        for row, other in enumerate(CHAPTERS):
            self._draw_chapter(canvas, other, row, other is chapter, seen)
        canvas.text(_(chapter.question), QUESTION, palette.MINT)
        canvas.rect(Rect(QUESTION.left, QUESTION.bottom - 2, QUESTION.width, 2), palette.TEAL)
        for row, name in enumerate(chapter.scenes):
            self._draw_scene(canvas, name, scene_row(row), name in seen)
        self._draw_aside(canvas)

    def _draw_chapter(
        self, canvas: Canvas, chapter: Chapter, row: int, chosen: bool, seen: set[str]
    ) -> None:
        box = chapter_row(row)
        if chosen:
            widgets.plate(canvas, box, palette.NIGHT)
            canvas.text("▶", box.inset(8, 0), palette.MINT, align="right")
        line = Rect(box.left + 12, box.top - 40, box.width - 36, 32)
        canvas.text(
            f"{row + 1}  {_(chapter.title)}", line, palette.MINT if chosen else palette.MIST
        )
        for place, name in enumerate(chapter.scenes):
            pip = Rect(box.left + 38 + 20 * place, box.bottom + 14, 14, 14)
            if name in seen:
                widgets.plate(canvas, pip, palette.LIME)
            else:
                widgets.frame(canvas, pip, palette.STONE)
        canvas.hotspot(box, partial(self._turn_to, chapter))

    def _draw_scene(self, canvas: Canvas, name: str, box: Rect, seen: bool) -> None:
        scene, focused = scene_class(name), name == self.progress.place
        if focused:
            widgets.panel(canvas, box, palette.GOLD, palette.CREAM)
        faint, bright = (palette.INK, palette.INK) if focused else (palette.ASH, palette.WHITE)
        line = Rect(box.left + 46, box.top - 34, box.width - 54, 28)
        number = Rect(box.left, line.bottom, 34, line.height)
        canvas.text(str(NAMES.index(name) + 1), number, faint, align="right", shadow=not focused)
        canvas.text(_(scene.title), line, bright, shadow=not focused)
        canvas.text(_(scene.terms), line.moved(0, -26), faint, shadow=False)
        if seen:
            canvas.text(
                "✓", line, palette.INK if focused else palette.LIME, align="right", shadow=False
            )
        canvas.hotspot(box, partial(self._open, name), partial(self._focus, name))

    def _draw_aside(self, canvas: Canvas) -> None:
        scene = self._glimpse.scene
        self._glimpse.diagram.draw(canvas, GLIMPSE, self._glimpse.blend, labels=False)
        widgets.frame(canvas, GLIMPSE.inset(-2), palette.SLATE)
        box = Rect(GLIMPSE.left, ASIDE.bottom + 14, 420, GLIMPSE.bottom - ASIDE.bottom - 32)
        words = panels.Column(canvas, box)
        words.paragraph(_(scene.lesson))
        if not this_system().has_editor and (exercise := EXERCISE_OF.get(scene.name)):
            words.heading(_("Write it yourself"))
            words.paragraph(_("In a terminal:"), palette.MIST)
            words.take(6)
            words.paragraph(f"bumpcade exercise {exercise} mine.py --start", palette.CREAM)
        else:
            words.heading(_("In practice"))
            words.paragraph(_(scene.in_practice), palette.MIST)
