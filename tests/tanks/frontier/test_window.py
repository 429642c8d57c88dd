import numpy as np

from devtools.driver import Driver
from tanks.mode import MODE
from tanks.rules import hazards
from tanks.rules.state import Act, Attack, Mine
from tests.tanks.in_the_window import front, patch, said, start, tank_of, win


def test_hazards_show_in_a_world_that_was_only_restored(driver):
    game, world = start(driver, variant="frontier", stage=5)
    driver.wait(0.5)
    boss = world.boss
    spots = {"mine": (24, 72), "mark": (184, 104), "lane": (boss.x, boss.y - 40)}
    before = {name: patch(driver, game, *spot, 4) for name, spot in spots.items()}
    world.state.mines.append(Mine(900, *spots["mine"], 4, 0))
    hazards.lob(world.battle, (8, 8), spots["mark"])
    boss.boss.act, boss.boss.attack = Act.WARN, Attack.CROSS
    game.field.show(MODE.restore(world.snapshot()))
    for name, spot in spots.items():
        assert np.abs(patch(driver, game, *spot, 4) - before[name]).mean() > 8, name
    assert "shoot its engine from behind" in said(driver)
    assert game.music == "tanks-boss"


def test_a_boss_leads_over_the_map_to_the_next_chapter_and_its_bests_are_kept(driver):
    driver.app.profile.records.set_many_progress({f"tanks/frontier/{n}": 1 for n in range(1, 5)})
    old_bests = {"tanks/frontier/5/score": 9000, "tanks/frontier/5/ticks": 60}
    driver.app.profile.records.set_many_progress(old_bests)
    game, world = start(driver, variant="frontier", stage=5)
    world.state.players[0].score = 1500
    win(driver, world)
    assert {"Swift", "Unhurt"} <= set(driver.texts())
    driver.tap("enter")
    assert "The Foundry" in driver.texts()
    driver.tap("enter")
    assert game.run.world.stage_number == 6

    game, world = start(driver, variant="frontier", stage=5)
    world.state.players[0].score = 2000
    world.battle.destroy(tank_of(world))
    driver.wait(2)
    win(driver, world)
    assert "★ Best score" in driver.texts()
    assert "★ Best time" not in driver.texts()

    driver = Driver.fresh(driver.home)
    driver.app.shell.settings.choices("tanks")["variant"] = "frontier"
    front(driver).open()
    driver.choose("Stage select")
    driver.tap("left")
    assert {"5 of 15 cleared", "Best: 2,000 · 0:02"} <= set(driver.texts())
    assert "Old rules: 9,000 · 0:01" in driver.texts() and driver.overflowing() == []
    assert "Unhurt 1/15" in {h.name for group in front(driver).honours() for h in group.items}


def test_frontier_has_an_ending_of_its_own(driver):
    _game, world = start(driver, variant="frontier", stage=15)
    win(driver, world)
    driver.tap("enter")
    assert "The frontier is free" in driver.texts()


def test_a_bosss_lane_stays_lit_while_its_bullets_fly_and_its_health_is_shown_once(driver):
    game, world = start(driver, variant="frontier", stage=15)
    boss = world.boss
    boss.boss.act, boss.boss.attack, boss.boss.until = Act.WARN, Attack.CROSS, world.tick + 1
    while boss.boss.act is not Act.REST:
        driver.ticks(1)
    bullet = max(
        world.bullets.values(), key=lambda b: world.terrain.line_of_fire(b.x, b.y, b.heading)[1]
    )
    ahead = bullet.x + 14 * bullet.heading.dx, bullet.y + 14 * bullet.heading.dy
    lit = patch(driver, game, *ahead, 4)
    assert str(boss.hits) not in driver.texts()
    for each in list(world.bullets.values()):
        world.battle.arena.remove_bullet(each)
    assert np.abs(patch(driver, game, *ahead, 4) - lit).mean() > 8
