"""`bumpcade play tanks --phones` on a sealed test host, which also says what it shows.

Each line that it reads names a screenshot to take, or is empty. It answers with a line of JSON.
"""

import json
import sys
import threading
from pathlib import Path
from queue import SimpleQueue

from devtools.net.sealed import refuse_unless_sealed
from shared.cli.main import main
from shared.commands import IDLE, Command
from shared.desktop.opening import prepare_libraries
from shared.world import MAX_SEATS


def watch(pictures: Path) -> None:
    from shared.app.app import App
    from shared.desktop.devices import Devices

    asked: SimpleQueue[str | None] = SimpleQueue()
    last, shots = [IDLE] * MAX_SEATS, [0] * MAX_SEATS
    advance, commands = App.advance, Devices.commands

    def read() -> None:
        for line in sys.stdin:
            asked.put(line.strip())
        asked.put(None)

    def counted(devices: Devices, humans: int) -> list[Command]:
        given = commands(devices, humans)
        for seat, command in enumerate(given):
            shots[seat] += command.fire and not last[seat].fire
            last[seat] = command
        return given

    def answering(app: App, seconds: float) -> bool:
        moved = advance(app, seconds)
        if asked.empty():
            return moved
        if (picture := asked.get()) is None:
            app.quit()
            return moved
        if picture:
            app.compositor.capture().save(pictures / f"{picture}.png")
        party = app.shell.devices.party
        state = {
            "screen": type(app.screens.top).__name__,
            "names": [party.name_of(member) for member in party.people if member.device],
            "away": [member.place for member in party.people if member.away],
            "headings": [command.heading for command in last],
            "presses": shots,
        }
        print(json.dumps(state), flush=True)
        return moved

    App.advance, Devices.commands = answering, counted  # type: ignore[assignment,method-assign]
    threading.Thread(target=read, daemon=True).start()


if __name__ == "__main__":
    refuse_unless_sealed()
    prepare_libraries()
    watch(Path(sys.argv.pop()))
    sys.argv += [
        "play",
        "tanks",
        "--phones",
        "--variant",
        "versus",
        "--players",
        "4",
        "--seed",
        "7",
    ]
    sys.exit(main())
