"""The Collision Playground, as the app sees it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from demos import tuning
from demos.catalogue import NAMES, scene_class
from shared.errors import UsageError
from shared.i18n import N_, _
from shared.mode import Mode, tuning_digest
from shared.plain import BadDataError, Plain, from_plain
from shared.world import Options

if TYPE_CHECKING:
    from demos.scene import Scene
    from shared.app.mode_ui import ModeUI


class DemosMode(Mode):
    id = "demos"
    title = N_("Collision Playground")
    pitch = N_("Drag shapes about and see how games decide what hit what.")
    order = 30

    def create(self, options: Options) -> Scene:
        return scene_class(options.extras.get("scene", NAMES[0]))(options)

    def restore(self, state: Plain) -> Scene:
        from demos.scene import SceneState

        stored = from_plain(state, SceneState)
        try:
            scene = self.create(stored.options)
        except UsageError as problem:
            raise BadDataError(str(problem)) from None
        scene.resume(stored)
        return scene

    def front(self) -> ModeUI:
        from demos.view.ui import DemosUI

        return DemosUI(self)

    def rules_version(self) -> str:
        return f"1-{tuning_digest(tuning)}"

    def describe_score(self, score: int) -> str:
        return ""

    def describe_setting(self, options: Options) -> str:
        name = options.extras.get("scene", NAMES[0])
        return _(scene_class(name).title) if name in NAMES else ""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--scene",
            choices=NAMES,
            default=NAMES[0],
            metavar="NAME",
            help=f"one of {', '.join(NAMES)} (default: %(default)s)",
        )

    def extras(self, args: Namespace) -> Plain:
        return {"scene": args.scene}


MODE = DemosMode()
