from itertools import product
from math import sqrt

import pytest

from demos.scenes import callbacks, one_way, spring, tunnelling
from demos.scenes.body_types import START
from demos.tuning import GRAVITY
from shared.commands import IDLE, Command
from shared.physics import Space
from shared.world import TICK


@pytest.mark.parametrize("gravity", [0, 1])
def test_only_the_dynamic_platform_feels_the_blow(play, gravity):
    scene = play("body-types", gravity=gravity, ticks=20)
    static, kinematic, dynamic = scene.platforms
    assert (static.position[1], static.angle) == (START[1], 0)
    assert kinematic.position[1] == pytest.approx(START[1] + 20 * 20 * TICK)
    assert (kinematic.velocity, kinematic.angle) == ((0, 20), 0)
    assert dynamic.position[1] < START[1] - 10 and abs(dynamic.angle) > 0.1


def test_only_the_dynamic_platform_feels_gravity(play):
    scene = play("body-types", rise=0, at=(100, 190), ticks=4)
    assert [body.velocity[1] < 0 for body in scene.platforms] == [False, False, True]
    assert (
        play("body-types", rise=0, gravity=0, at=(100, 190), ticks=4).platforms[2].velocity[1] == 0
    )


def test_each_ball_stays_in_its_lane(play):
    balls = [body for body in play("body-types").space.bodies.values() if body.kind == "ball"]
    assert [ball.position[0] // 140 for ball in balls] == [0, 1, 2]


def test_not_even_the_ground_stops_the_kinematic_platform(play):
    scene = play("body-types", rise=-30)
    for _tick in range(140):
        scene.run_experiment_tick()
    assert scene.platforms[1].position[1] == pytest.approx(START[1] - 4 * 30)


@pytest.mark.parametrize("by_position", [False, True])
def test_a_rider_sinks_into_a_lift_that_is_moved_by_position(play, by_position):
    scene = play("body-types", at=(70, 122), rise=0)
    lift = scene.platforms[1]
    ball = scene.space.bodies[lift.id + 1]
    for _tick in range(30):
        if by_position:
            lift.position += (0, 60 * TICK)
        else:
            lift.velocity = (0, 60)
        scene.run_experiment_tick()
    assert (lift.rect.top - ball.rect.bottom > 5) == by_position


def test_a_free_hero_tips_off_a_corner_and_a_fixed_one_stands_on_it(play, results):
    scene = play("upright")
    assert results(scene) == ["tipped", "upright"]
    assert scene.heroes[1].rect.bottom == pytest.approx(92, abs=0.5)
    shown = [line.numbers.split(",")[0] for line in scene.readouts()]
    assert shown == [f"moment {scene.heroes[0].raw.moment:.0f}", "moment ∞"]


@pytest.mark.parametrize("speed", [-80, 40, 80])
def test_no_blow_turns_the_fixed_hero(play, speed):
    assert play("upright", speed=speed).heroes[1].angle == 0


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (one_way.ABOVE, ["landed", "landed", "landed", "must land"]),
        (one_way.BELOW, ["hoisted", "hoisted", "passed", "must pass"]),
        (one_way.SIDE, ["hoisted", "hoisted", "passed", "must pass"]),
    ],
)
def test_the_wrong_one_way_rules_hoist_a_near_miss(play, results, entry, expected):
    assert results(play("one-way", entry=entry)) == expected


@pytest.mark.parametrize("entry", [one_way.ABOVE, one_way.BELOW, one_way.SIDE])
def test_our_one_way_rule_is_right_from_anywhere(play, results, entry):
    for at in product((14, 29, 88), (30, 39, 40, 60, 107, 108, 119, 120, 186)):
        ours, due = results(play("one-way", entry=entry, at=at))[2:]
        assert (ours, due) in {("landed", "must land"), ("passed", "must pass")}, at


@pytest.mark.parametrize("switches", list(product((0, 1), repeat=5)))
def test_the_ball_rests_on_the_first_shelf_that_no_filter_refuses(play, results, switches):
    first, second, third, met, group = switches
    scene = play("filters", meets_1=first, meets_2=second, meets_3=third, met=met, group=group)
    solid = [first, second and met and not group, third]
    tops = [shelf.rect.top for shelf, stops in zip(scene.shelves, solid, strict=True) if stops]
    assert scene.ball.rect.bottom == pytest.approx([*tops, 12][0], abs=2)
    assert results(scene)[1:] == ["solid" if stops else "ignored" for stops in solid]


def test_a_spring_fired_from_begin_goes_off_from_the_side(play, results):
    scene = play("callbacks", entry=callbacks.SIDE)
    assert results(scene)[:2] == ["misfired", "quiet"]
    assert scene.throws[callbacks.EAGER][0] == scene.calls[callbacks.EAGER]["begin"][0]


def test_a_refused_contact_begins_once_and_is_offered_every_tick_but_never_solved(play):
    calls = play("callbacks", entry=callbacks.SIDE).calls[callbacks.PATIENT]
    (began,), (parted,) = calls["begin"], calls["separate"]
    assert calls["pre_solve"] == list(range(began, parted)) and parted - began > 3
    assert calls["post_solve"] == []


def test_from_above_both_springs_fire_and_the_contact_is_solved(play, results):
    scene = play("callbacks", entry=callbacks.ABOVE)
    assert results(scene)[:2] == ["fired", "fired"]
    for calls, throws in zip(scene.calls, scene.throws, strict=True):
        assert calls["begin"] == calls["pre_solve"] == calls["post_solve"] == throws


@pytest.mark.parametrize("height", [85, 131, 185, 195])
def test_a_computed_impulse_and_a_set_speed_both_give_forty_pixels(play, results, height):
    scene = play("spring", at=(102, height))
    for lane in (spring.COMPUTED_IMPULSE, spring.SET_SPEED):
        assert scene.peaks(lane) == pytest.approx([40] * 3, abs=0.1)
    assert results(scene)[2:] == ["even", "even"]


@pytest.mark.parametrize("impulse", spring.Spring.controls[0].values)
def test_with_any_fixed_impulse_a_harder_fall_bounces_less(play, results, impulse):
    scene = play("spring", impulse=impulse)
    gentle, middling, hard = scene.peaks(spring.FIXED_IMPULSE)
    assert gentle > middling > hard
    assert results(scene)[1] == "uneven"


def test_the_speed_is_the_root_of_2gh_less_half_a_step_of_gravity(play):
    scene = play("spring", ticks=0)
    while not scene.drops[-1].thrown:
        scene.step([IDLE])
    speed = sqrt(2 * GRAVITY * 40) - GRAVITY * TICK / 2
    assert scene.drops[-1].marble.velocity[1] == pytest.approx(speed)


def test_the_highest_fixed_bounce_still_peaks_within_the_experiment(play):
    assert None not in play("spring", impulse=1900, at=(102, 85)).peaks(spring.FIXED_IMPULSE)


@pytest.mark.parametrize(
    ("speed", "expected"),
    [
        (1000, ["landed", "landed", "landed"]),
        (3500, ["fell through", "landed", "landed"]),
        (10_000, ["fell through", "fell through", "landed"]),
    ],
)
def test_sub_steps_only_raise_the_speed_at_which_a_hero_tunnels(play, results, speed, expected):
    assert results(play("tunnelling", speed=speed)) == expected


def test_sub_steps_multiply_the_engines_work(play, monkeypatch):
    scene, stepped = play("tunnelling", sub_steps=7, ticks=0), []
    monkeypatch.setattr(Space, "step", lambda space, _seconds: stepped.append(space))
    scene.step([IDLE])
    assert [stepped.count(fall.space) for fall in scene.falls] == [1, 7, 1]


@pytest.mark.parametrize("speed", tunnelling.Tunnelling.controls[0].values)
def test_the_sweep_works_at_any_speed(play, speed):
    for y in (110, 147, 186):
        fall = play("tunnelling", speed=speed, at=(70, y)).falls[tunnelling.SWEEP]
        assert fall.caught and fall.deepest < 0.5


def test_an_experiment_runs_again_at_its_end_on_fire_and_on_any_change(play):
    scene = play("upright")
    for restart in (
        lambda: scene.step([IDLE]),
        lambda: scene.steer(Command(fire=True)),
        lambda: scene.set("speed", 20),
        lambda: scene.move((100, 150)),
    ):
        assert scene.age > 0
        restart()
        assert (scene.age, scene.heroes[0].position) == (0, scene.points[0])
        scene.advance()


def test_an_experiment_can_be_grabbed_in_any_lane(play):
    scene = play("tunnelling", ticks=0)
    drag = scene.grab((70 + 280 + 3, 176))
    scene.move(drag((70 + 280 + 13, 170)))
    assert scene.points[0] == (80, 170)
