import pytest

from resources import sheets
from shared.app.setup import chosen_options
from shared.skill import Skill
from tanks.rules.state import Kind
from tanks.variants.survival.state import Pad
from tanks.variants.survival.tables import Upgrade
from tests.tanks.in_the_window import front, said, start


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_upgrade_is_explained_where_it_is_offered(driver, language):
    driver.use_language(language)
    _game, world = start(driver, 4, variant="survival")
    waves, upgrades = world.state.waves, list(Upgrade)
    waves.choosing = [0, 1, 2, 3]
    for first in range(0, len(upgrades), 3):
        three = (upgrades * 2)[first : first + 3]
        waves.offers = [Pad(upgrade, 64 + 40 * n, 64) for n, upgrade in enumerate(three)]
        assert driver.overflowing() == []
    assert ("Two bullets, side by side." in driver.texts()) is (language == "en")


def test_every_upgrade_has_a_picture():
    assert {f"tanks/upgrade_{upgrade}" for upgrade in Upgrade} <= set(sheets.names("tanks"))


def test_after_survival_one_press_retries_and_the_next_row_deals_new_waves(driver):
    start(driver, 1, variant="survival")
    for keys, same in ((["enter"], True), (["down", "enter"], False)):
        world = driver.app.screens.top.run.world
        player = world.state.players[0]
        player.kills = {Kind(kind): 9 for kind in ("basic", "fast", "thief", "mortar", "power")}
        player.score += 50_000 * (2 - same)
        world.state.base_stands = False
        driver.wait(3)
        assert "You reached wave 1" in driver.texts()
        assert driver.overflowing() == []
        driver.tap(*keys)
        driver.wait(6)
        assert (driver.app.screens.top.run.options.seed == 1) is same


def test_medals_open_fields_and_tanks_and_the_page_of_finds_says_what_opens_the_rest(driver):
    ui, choices = front(driver), driver.app.shell.settings.choices("tanks")
    choices.update(variant="survival", survival_stage=3, tank_1="scout")

    def page():
        return {item.name: item for group in ui.honours()[-2:] for item in group.items}

    assert chosen_options(ui).extras == {"variant": "survival", "stage": 2}
    assert "Medals needed: 1. You have 0." in page()["Scout"].how
    assert "Needs Twin shot and Rapid fire" in page()["Arc gun"].how
    _game, world = start(driver, variant="survival")
    world.state.waves.number, world.state.spawned = 5, len(world.state.roster)
    world.state.players[0].upgrades = {Upgrade.ARC: 1}
    for tank in [tank for tank in world.tanks.values() if tank.seat is None]:
        world.battle.destroy(tank)
    driver.wait(1)
    assert "A medal! Opened: Thin Ice · Scout" in said(driver)
    assert chosen_options(ui).extras == {"variant": "survival", "stage": 3, "tank": "scout"}
    assert [page()[name].won for name in ("Scout", "Bulldog", "Arc gun", "Compass")] == [
        True,
        False,
        True,
        False,
    ]


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize(("players", "named"), [(2, [1, 1, 1]), (4, [1, 0, 0])])
def test_a_pause_shows_each_players_build(driver, language, players, named):
    _game, world = start(driver, players, variant="survival", tank="scout")
    six = ("twin", "rapid", "ricochet", "frost", "wall", "pierce", "spare")
    for player in world.state.players:
        player.upgrades = dict.fromkeys(map(Upgrade, six), 1)
    world.state.players[0].upgrades[Upgrade.ARC] = 1
    driver.tap("escape")
    assert [driver.texts().count(name) for name in ("Scout", "Arc gun", "Twin shot")] == named
    driver.use_language(language)
    assert driver.overflowing() == []


def test_each_seat_takes_the_tank_of_its_place_in_the_party_and_a_host_chooses_for_guests(driver):
    ui, party = front(driver), driver.app.shell.devices.party
    choices = driver.app.shell.settings.choices("tanks")
    choices["variant"] = "survival"
    driver.app.profile.records.set_progress("tanks/survival/1", 10)
    party.put(2, Skill.CASUAL)
    ui.seat_row(2).change(1)
    assert chosen_options(ui).extras["tank"] == ",scout"
    party.room_seats = [0]
    {row.label: row for row in ui.more_rows(choices)}["Player 4: Tank"].change(1)
    assert chosen_options(ui, 4).extras["tank"] == ",,scout,scout"
