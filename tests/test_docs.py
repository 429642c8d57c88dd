import re
import sys
from operator import attrgetter
from pathlib import Path
from types import SimpleNamespace

import pytest

import bumpcade
from down100.rules.observation import Observation, SeenHero, SeenPlatform, SeenThing
from shared.mods import installed_modes
from shared.party.seats import seat_for
from shared.replay import read_replay
from shared.run import Run
from shared.world import Options
from tanks.rules.battle import Rules
from tanks.rules.sight import SeenBullet, SeenPlayer, SeenTank, Sight
from tanks.rules.state import Base, Mine, Offer, PowerUp, Shell

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_the_examples_of(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)
    exec("\n".join(blocks), {})


def test_the_manuals_bot_plays_and_records(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    bot = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)[0]
    (tmp_path / "mine.py").write_text(bot, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    run_the_examples_of("bots.md")
    floor = int(capsys.readouterr().out.split()[-1])
    assert floor > 1 and read_replay(tmp_path / "mine.bumpreplay").header.score == floor


@pytest.mark.needs("tanks/versus")
def test_the_manuals_environments_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_the_examples_of("learning.md")
    assert read_replay(tmp_path / "episode.bumpreplay").header.status == "lost"


@pytest.mark.parametrize(
    ("game", "file", "least"), [("down100", "shaft_bot.py", 8), ("tanks", "tank_bot.py", 300)]
)
def test_an_example_bot_scores_and_copes_with_being_dead(game, file, least):
    seat, options = seat_for(str(ROOT / "examples" / file)), Options(4, 1, "easy")
    run = Run(installed_modes()[game], options, [seat])
    while run.world.status == "playing" and run.world.score < least:
        run.step()
    assert run.world.score >= least
    dead = SimpleNamespace(me=None, platforms=[], enemies=[])
    assert seat.bot.join(options, 0).think(dead) == bumpcade.IDLE


@pytest.mark.parametrize(
    "record",
    [
        *(Observation, SeenHero, SeenPlatform, SeenThing),
        *(Sight, SeenTank, SeenBullet, SeenPlayer, Base, Mine, Shell, Offer, PowerUp, Rules),
    ],
    ids=lambda record: record.__name__,
)
def test_every_field_of_an_observation_is_documented(record):
    page = (ROOT / "docs/bots.md").read_text("utf-8")
    assert [name for name in record.__annotations__ if f"`{name}`" not in page] == []


def test_every_public_name_is_documented():
    page = "".join(page.read_text("utf-8") for page in PAGES)
    names = [*bumpcade.__all__, *bumpcade.down100.__all__, *bumpcade.tanks.__all__]
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        ("down100", "me.x me.feet me.rise me.life me.on other.x platforms speed floor"),
        ("tanks", "me.id me.kind me.x me.y me.facing me.hits me.shield me.stunned partner.x"),
        ("tanks", "enemies bullets terrain.rows stars enemies_left clock shovel"),
    ],
)
def test_observations_have_the_promised_fields(game, fields):
    from shared.commands import IDLE

    world = installed_modes()[game].create(Options(players=2))
    for _ in range(60):
        world.step([IDLE, IDLE])
    assert None not in attrgetter(*fields.split())(world.observe(0))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_script_in_the_docs_exists(page):
    text = page.read_text("utf-8")
    links = [page.parent / target for target in re.findall(r"\]\((?!http)([^)#]+)", text)]
    scripts = [ROOT / name for name in re.findall(r"scripts/[\w-]+(?:\.sh)?", text)]
    assert [path for path in links + scripts if not path.exists()] == []
    for target, anchor in re.findall(r"\]\(([\w/.-]*)#([^)]+)\)", text):
        linked = (page.parent / (target or page.name)).read_text("utf-8").lower()
        headings = re.findall(r"^#+ (.*)", re.sub(r"[^\w\s#-]", "", linked), re.M)
        assert anchor in [heading.replace(" ", "-") for heading in headings], target
