import re
from operator import attrgetter
from pathlib import Path

import pytest

from shared.mode import installed_modes
from shared.replay import read_replay
from shared.world import Options

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_example_bot_plays_and_records(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)
    exec("\n".join(blocks), {})
    floor = int(capsys.readouterr().out.split()[-1])
    assert floor >= 10  # standing still ends on floor 3 or so
    assert read_replay(tmp_path / "my-bot.bumpreplay").header.score == floor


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
