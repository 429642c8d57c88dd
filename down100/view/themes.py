"""The places that the shaft passes through, and what stands on each one's far wall."""

from dataclasses import dataclass

from down100.rules import tuning
from down100.rules.platforms import Platform
from down100.rules.world import Down100World
from down100.rules.zones import ZoneCourse
from resources import palette
from resources.palette import Colour
from shared.text.i18n import N_

WALL_LOOP = 768  # px of far wall before it repeats

Spot = tuple[int, int]
"""A centre on the far wall: across, and down from the top of the field as the theme begins."""


@dataclass(frozen=True, eq=False)
class Theme:
    id: str
    """Its pictures' names start with this."""
    name: str
    haze: Colour
    """What distance fades everything towards."""
    light: Colour
    accent: Colour
    torch: str
    torches: tuple[Spot, ...]
    props: dict[str, tuple[Spot, ...]]
    landmark: Spot
    """The best of the wall, for close-ups."""
    mote_rise: float
    """px a tick at which specks in the air drift up; snow has less than 0."""

    @property
    def tune(self) -> str:
        """The first zone's is the game's own."""
        return "down100" if self is THEMES[0] else f"down100-{self.id}"


THEMES = (
    Theme(
        "keep",
        N_("Old Keep"),
        haze=palette.NIGHT,
        light=palette.ORANGE,
        accent=palette.MIST,
        torch="torch",
        torches=((192, 118), (118, 300), (266, 300), (192, 500), (270, 668)),
        props={
            "window_moon": ((118, 112),),
            "window": ((266, 112), (266, 494)),
            "banner": ((192, 288), (112, 490), (192, 672)),
            "ivy": ((80, 214), (300, 402), (108, 660), (290, 596)),
        },
        landmark=(118, 128),
        mote_rise=0.15,
    ),
    Theme(
        "mine",
        N_("Gold Mine"),
        haze=palette.INK,
        light=palette.GOLD,
        accent=palette.SAND,
        torch="torch",
        torches=((222, 96), (160, 306), (164, 486), (246, 690)),
        props={
            "ladder": ((272, 130), (104, 440), (290, 640)),
            "tunnel": ((136, 110), (252, 490)),
            "fossil": ((250, 290), (150, 640)),
            "gold": ((110, 230), (226, 376), (190, 730), (210, 200), (190, 580)),
        },
        landmark=(136, 124),
        mote_rise=-0.1,
    ),
    Theme(
        "grotto",
        N_("Glow Grotto"),
        haze=palette.INK,
        light=palette.MINT,
        accent=palette.MINT,
        torch="green_torch",
        torches=((226, 120), (150, 330), (214, 560)),
        props={
            "vines": ((280, 80), (96, 280), (190, 430), (284, 660), (190, 720)),
            "mushrooms": ((136, 130), (256, 350), (130, 590)),
            "toadstools": ((256, 210), (108, 440), (284, 520)),
        },
        landmark=(136, 130),
        mote_rise=0.25,
    ),
    Theme(
        "ice",
        N_("Ice Caves"),
        haze=palette.NIGHT,
        light=palette.SKY,
        accent=palette.ICE,
        torch="cold_torch",
        torches=((160, 130), (226, 350), (170, 590)),
        props={
            "cascade": ((116, 70), (280, 280), (116, 490), (260, 690)),
            "crystals": ((256, 130), (130, 340), (260, 540)),
            "amethyst": ((110, 200), (280, 410), (120, 690)),
        },
        landmark=(256, 132),
        mote_rise=-0.4,
    ),
    Theme(
        "forge",
        N_("Deep Forge"),
        haze=palette.INK,
        light=palette.RED,
        accent=palette.CORAL,
        torch="torch",
        torches=((130, 140), (254, 140), (196, 530), (120, 700)),
        props={
            "chains": ((86, 120), (300, 180), (180, 350), (300, 690)),
            "gears": ((126, 300), (256, 560), (200, 700)),
            "spout": ((192, 130), (262, 370), (116, 510)),
        },
        landmark=(192, 130),
        mote_rise=0.9,
    ),
    Theme(
        "vault",
        N_("The Vault"),
        haze=palette.NIGHT,
        light=palette.GOLD,
        accent=palette.GOLD,
        torch="torch",
        torches=((120, 190), (264, 190), (192, 370), (120, 574), (264, 574), (192, 730)),
        props={
            "hoard": ((192, 164), (192, 548)),
            "banner": ((84, 130), (301, 130), (130, 370), (256, 370), (84, 514), (301, 514)),
        },
        landmark=(192, 164),
        mote_rise=0.2,
    ),
)
ZONES = THEMES[:-1]


def theme_on(floor: int) -> Theme:
    """Endless play goes round again."""
    return THEMES[floor // tuning.FLOORS_PER_ZONE % len(THEMES)]


def theme_of(world: Down100World) -> Theme:
    """A course that is not dealt by zone takes its looks from the floor, the vault's included."""
    return THEMES[world.zone] if isinstance(world.course, ZoneCourse) else theme_on(world.floor)


def theme_of_platform(world: Down100World, platform: Platform) -> Theme:
    if isinstance(world.course, ZoneCourse):
        return THEMES[world.zone_of(platform)]
    return theme_on(world.course.floor_of_row(max(platform.row, world.course.start_row)))


def theme_start(floor: int, floor_height: float) -> float:
    """The scroll at which this floor's theme has taken over the whole field."""
    first_floor = max(1, floor - floor % tuning.FLOORS_PER_ZONE)
    return (first_floor - 1) * floor_height
