"""Opens a stage file of any format, which is told by what is in it, never by its name."""

from dataclasses import replace
from pathlib import Path

from shared.i18n import _
from tanks.stages.checks import covered_spawns
from tanks.stages.grid_text import read_grid_text
from tanks.stages.source import Source, load_source
from tanks.stages.stage import Stage


def read_stage(path: Path) -> Stage:
    """Raises `StageError` for a file that cannot be read."""
    source = load_source(path)
    # The other readers load only when needed: the campaign is all grid text.
    match source.text.lstrip()[:1]:
        case "{" | "[":
            stage = _read_json(source)
        case "<":
            from tanks.stages.tiled import read_tiled

            stage = read_tiled(source, path.parent)
        case _:
            return read_grid_text(source)
    notes = (*source.notes, *(oddity.text for oddity in covered_spawns(stage)))
    return replace(stage.cleared(), notes=notes)


def _read_json(source: Source) -> Stage:
    from tanks.stages.block_json import read_block_json
    from tanks.stages.json_tree import parse_json
    from tanks.stages.region_json import read_region_json

    root = parse_json(source)
    if root.find("map"):
        return read_block_json(root)
    if root.find("terrain"):
        return read_region_json(root)
    if root.find("tiledversion"):
        raise source.expected(root.offset, _("a Tiled map saved as TMX"), "JSON")
    raise source.expected(root.offset, _("the key 'map' or 'terrain'"), _("neither"))
