"""Opens a stage file of any format, which is told by what is in it, never by its name."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from shared.text.i18n import _
from tanks.stages.checks import covered_spawns
from tanks.stages.grid_text import read_grid_text
from tanks.stages.legend import NAMES, Legend, LegendNeededError, legend_beside
from tanks.stages.share_line import lines_in, shared_stages
from tanks.stages.source import Source, StageError, load_source
from tanks.stages.stage import SIZE, TERRAIN, Stage

_OUR_LEGEND = dict(zip(TERRAIN, NAMES, strict=True))
_OUR_KEY = re.compile(r"(?im)^\s*(format\s*[:：]\s*\d|(enemy|player)[ _-]points\s*[:：])")
_KNOWN_JSON = re.compile(r'(?i)"(bots|regions|layers)"')
_FENCED = re.compile(r"(?s)```(?:[\w+-]{0,12}[ \t]*\n)?(.*?)```")
_QUOTE_MARK = re.compile(r"(?m)^> ?")
_COMMENT = re.compile(r"(?m)^[ \t]*//.*")
_MOSTLY = 0.9


def read_stage(path: Path, legend: Legend | None = None) -> Stage:
    """Raises `StageError`. With no `legend` it uses one that is kept beside the file, if any."""
    return read_source(load_source(path), path, legend)


def shared_campaign(path: Path) -> list[Stage]:
    """The stages of a file of several shared lines. Empty for any other file."""
    with suppress(StageError):
        text = load_source(path).text if path.is_file() else ""
        if len(stages := shared_stages(text, str(path))) == lines_in(text) > 1:
            return stages
    return []


def read_source(source: Source, path: Path | None, legend: Legend | None = None) -> Stage:
    """With no `path`, as for pasted text, it opens no other file."""
    try:
        return _read_file(_out_of_a_chat(source), path, legend)
    except StageError:
        if not (stages := shared_stages(source.text, source.file)):
            raise
    others = _("The file has more than one shared line. The first was read.")
    return replace(stages[0], notes=(*stages[0].notes, *[others] * (lines_in(source.text) > 1)))


def _out_of_a_chat(source: Source) -> Source:
    """What stands inside a code fence, or behind the marks of a quotation."""
    text, skipped = source.text, 0
    lines = text.strip().split("\n")
    if all(line.startswith(">") for line in lines) and lines[0].startswith("> "):
        text = _QUOTE_MARK.sub("", text)
    # A name or a short remark may be in backticks too.
    fences = [f for f in _FENCED.finditer(text) if len(f[1]) >= (SIZE // 2) ** 2]
    if fences[1:]:
        raise source.expected(fences[1].start(), _("one stage in a file"), _("more"))
    if fences:
        text, skipped = fences[0][1], text.count("\n", 0, fences[0].start(1))
    return Source(source.file, text, list(source.notes), 1 + skipped)


def _read_file(source: Source, path: Path | None, legend: Legend | None) -> Stage:
    first = _COMMENT.sub("", source.text).lstrip()[:1]
    if first not in ("{", "[", "<") and _OUR_KEY.search(source.text):
        try:
            return read_grid_text(source)
        except StageError:
            if not legend:
                raise
    if legend is None:
        legend = legend_beside(path) if path else {}
    # The other readers load only when needed: the campaign is all in our format.
    if first == "<":
        from tanks.stages.tiled import read_tiled
        from tanks.stages.xml_tree import parse_xml

        return _tidied(source, read_tiled(parse_xml(source), path and path.parent, legend))
    if first in ("{", "["):
        return _tidied(source, _read_json(source, path, legend))
    return _read_text(source, legend)


def _tidied(source: Source, stage: Stage) -> Stage:
    notes = (*source.notes, *(oddity.text for oddity in covered_spawns(stage)))
    return replace(stage.cleared(), notes=notes)


def _read_text(source: Source, legend: Legend) -> Stage:
    """A grid of our symbols is ours, unless the legend gives one of them another meaning."""
    notes = list(source.notes)
    try:
        stage = read_grid_text(source)
    except StageError as problem:
        source.notes[:] = notes
        return _tidied(source, _read_foreign(source, legend, problem))
    ours = _OUR_LEGEND | dict(legend)
    if all(ours[symbol] == name for symbol, name in _OUR_LEGEND.items()):
        return stage
    source.notes[:] = notes
    return _tidied(source, _read_foreign(source, ours, StageError(source.file, "")))


def _read_foreign(source: Source, legend: Legend, problem: StageError) -> Stage:
    """`problem` is why it is in no format that we know, and stands if it has no grid either."""
    from tanks.stages.foreign_grid import find_grid, read_grid

    if not (grid := find_grid(source)):
        raise problem
    try:
        return read_grid(source, grid, legend)
    except LegendNeededError as needed:
        symbols = grid.cells.values()
        if not legend and sum(s in TERRAIN for s in symbols) > _MOSTLY * len(symbols):
            raise needed.after(problem) from None  # it may as well be ours, with a slip
        raise


def _read_json(source: Source, path: Path | None, legend: Legend) -> Stage:
    from tanks.stages.block_json import BlockFile, read_block_json
    from tanks.stages.json_source import parse_json, typed
    from tanks.stages.region_json import RegionFile, read_region_json
    from tanks.stages.tiled import read_tiled
    from tanks.stages.tiled_json import tree_of

    known = _KNOWN_JSON.search(source.text)
    if legend and not known:  # Its symbols may be those of block JSON, and mean other things.
        with suppress(StageError):
            return _read_foreign(source, legend, StageError(source.file, ""))
    try:
        root = parse_json(source)
        if "layers" in root:
            return read_tiled(tree_of(source, root, "map"), path and path.parent, legend)
        if "map" in root:
            return read_block_json(source, typed(source, root, BlockFile))
        if "terrain" in root:
            return read_region_json(source, typed(source, root, RegionFile))
        raise source.expected("$", _("the key 'map' or 'terrain'"), _("neither"))
    except StageError as problem:
        if known and not (legend and known[1].lower() == "bots"):
            raise
        return _read_foreign(source, legend, problem)
