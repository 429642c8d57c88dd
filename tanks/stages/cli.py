"""`bumpcade stage`: checks, converts and shares stage files, with no window."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from resources import ROOT
from shared.errors import BumpcadeError, printable
from shared.text.i18n import _
from tanks.stages import Stage, StageError, read_stage, stage_text, stage_warnings
from tanks.stages.legend import Legend, parse_legend
from tanks.stages.library import StageFile, contents
from tanks.stages.reading import shared_campaign
from tanks.stages.share_line import share_line

TILED_KIT = ROOT / "tiled"


def add_commands(add_parser: Callable[..., ArgumentParser]) -> None:
    parser = add_parser("stage", help="check, convert or share tank stage files")
    commands = parser.add_subparsers(dest="stage_command", metavar="COMMAND", required=True)

    check = commands.add_parser("check", help="say whether each file can be played")
    check.add_argument("files", nargs="+", type=Path, metavar="FILE|FOLDER")
    check.set_defaults(run=_check)

    convert = commands.add_parser("convert", help="print a stage in Bumpcade's format")
    convert.add_argument("file", type=Path, metavar="FILE")
    convert.set_defaults(run=_convert)

    share = commands.add_parser("share", help="print each stage as one line, to paste in a chat")
    share.add_argument("file", type=Path, metavar="FILE|FOLDER")
    share.set_defaults(run=_share)

    for command in (check, convert, share):
        add_legend(command)

    template = commands.add_parser("template", help="copy a map and tileset to draw on in Tiled")
    template.add_argument("folder", type=Path, metavar="FOLDER")
    template.set_defaults(run=_template)


def add_legend(command: ArgumentParser) -> None:
    command.add_argument(
        "--legend",
        metavar="PAIRS",
        help='what the symbols of another game\'s file are, as in "B=brick,0=empty"',
    )
    # Otherwise a legend that starts with "-1=" is taken for a flag, as would be a negative seed.
    command._negative_number_matcher = re.compile(r"-\w*\s*=|-\d+$")


def stages_at(path: Path, args: Namespace) -> list[Stage]:
    """A file's stage, or a campaign's in playing order. It prints their warnings."""
    if stages := shared_campaign(path):
        return stages
    if not path.is_dir():
        print_warnings(path, stage := read_stage(path, _legend(args)))
        return [stage]
    files = [StageFile(file, legend=_legend(args)) for file in _files_at(path)]
    if files[0].error and not any(file.stage for file in files):
        raise files[0].error
    for file in files:
        if file.stage:
            print_warnings(file.path, file.stage)
        else:
            print(f"{file.error} (left out)", file=sys.stderr)
    return [file.titled() for file in files if file.stage]


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files, folders = contents(path)
    if not files and len(folders) == 1 and not folders[0].is_symlink():  # as a zip unpacks
        return _files_at(folders[0])
    if not files:
        raise StageError(str(path), _("there is no stage in it"))
    return files


def _legend(args: Namespace) -> Legend | None:
    return None if getattr(args, "legend", None) is None else parse_legend(args.legend)


def print_warnings(path: Path, stage: Stage) -> int:
    """Writes the stage's warnings to stderr, and says how many there were."""
    warnings = stage_warnings(stage)
    for warning in warnings:
        print(printable(f"{path}: warning: {warning}"), file=sys.stderr)
    return len(warnings)


def _check(args: Namespace) -> int:
    unusable = []
    for path in [file for named in args.files for file in _files_at(named)]:
        try:
            stage = read_stage(path, _legend(args))
        except StageError as problem:
            unusable.append(problem)
            print(problem)
            continue
        facts = ["ok", f'"{stage.name}"' if stage.name else "", f"enemies: {len(stage.enemies)}"]
        if count := print_warnings(path, stage):
            facts.append(f"warnings: {count}")
        print(printable(f"{path}: {', '.join(filter(None, facts))}"))
    # The report is on stdout; when that goes elsewhere, the cause must still be seen.
    if unusable and not sys.stdout.isatty():
        others = f" (and {len(unusable) - 1} more)" if unusable[1:] else ""
        print(f"{unusable[0]}{others}", file=sys.stderr)
    return 1 if unusable else 0


def _convert(args: Namespace) -> int:
    stage = read_stage(args.file, _legend(args))
    print_warnings(args.file, stage)
    # The output is a stage file, and those are UTF-8 whatever the terminal's encoding.
    sys.stdout.flush()
    sys.stdout.buffer.write(stage_text(stage).encode())
    return 0


def _share(args: Namespace) -> int:
    print(*map(share_line, stages_at(args.file, args)), sep="\n")
    return 0


def _template(args: Namespace) -> int:
    for source in sorted(TILED_KIT.iterdir()):
        copy = args.folder / source.name
        if copy.exists():
            print(printable(f"{copy}: already there, left as it is"))
            continue
        try:
            args.folder.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(source.read_bytes())
        except OSError as problem:
            raise BumpcadeError(printable(f"Cannot write {copy}: {problem.strerror}.")) from None
        print(printable(f"{copy}: written"))
    return 0
