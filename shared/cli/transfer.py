"""`bumpcade export` and `bumpcade import`."""

import sys
from argparse import Namespace

from shared.errors import BumpcadeError
from shared.files import readable
from shared.mods import installed_modes
from shared.storage import save_file
from shared.storage.folders import Folders
from shared.storage.profile import Profile
from shared.storage.settings import Settings


def run(args: Namespace) -> int:
    folders = Folders.find()
    if args.exporting:
        if args.file.exists():
            raise BumpcadeError(f"{readable(args.file)} exists already. Choose another name.")
        save_file.export(folders, args.file)
        print(f"Exported all saves to {readable(args.file)}.")
        return 0

    def tell(text: str) -> None:
        print(f"bumpcade: {text}", file=sys.stderr)

    profile, modes = Profile(folders, tell), installed_modes().values()
    added = save_file.merge(args.file, profile, Settings.load(folders, tell), modes)
    print(f"New records: {added.records}. New replays, games and stages: {added.files}.")
    return 0
