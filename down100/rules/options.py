"""Down 100's own options, as they travel in `Options.extras`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from shared.plain import BadDataError, Plain, from_plain, to_plain
from shared.world import MAX_SEATS, Options

ZONES = ("keep", "mine", "grotto", "ice", "forge")  # as `--zone` names them
MOST_EXTRA_LIVES = 5
ROUNDS = (3, 5, 1)  # challenge codes hold positions in this
DEEPEST = 6
HEROES = ("miner", "robot", "wizard", "cat", "frog", "knight", "viking", "king")
HERO_KEYS = ("hero", "hero_2", "hero_3", "hero_4")  # by seat
_ALWAYS = ("layout", "belts", "springs", "flips")
_Lives = Annotated[int, Meta(ge=0, le=MOST_EXTRA_LIVES)]


class Layout(StrEnum):
    FAIR = "fair"
    CLASSIC = "classic"


class Extras(Struct, frozen=True, forbid_unknown_fields=True):
    """A variant ignores the options that are not in its `uses`."""

    layout: Layout = Layout.FAIR
    belts: bool = True
    springs: bool = True
    flips: bool = True
    zone: Annotated[int, Meta(ge=0, lt=len(ZONES))] = 0
    """The zone in which play starts."""
    extra_lives: _Lives = 0
    rounds: int = ROUNDS[0]
    """How many rounds win a match."""
    head_start: Annotated[tuple[_Lives, ...], Meta(max_length=MAX_SEATS)] = ()
    """The extra lives with which each seat begins a round of a match."""
    depth: Annotated[int, Meta(ge=0, le=DEEPEST)] = 0
    """How many harder rules are added."""
    hero: str = ""
    """Who the first seat plays as, where heroes have traits. See `heroes`."""
    hero_2: str = ""
    hero_3: str = ""
    hero_4: str = ""
    twist: str = ""
    """A name from the variant's table of twists."""

    @property
    def heroes(self) -> tuple[str, ...]:
        """Each seat's hero. A seat that names none has its usual one, or else a free one."""
        named = [getattr(self, key) for key in HERO_KEYS]
        pairs = zip(named, HEROES, strict=False)
        chosen = [hero or ("" if usual in named else usual) for hero, usual in pairs]
        free = (hero for hero in HEROES if hero not in chosen)
        return tuple(hero or next(free) for hero in chosen)

    def __post_init__(self) -> None:
        for key in HERO_KEYS:
            if getattr(self, key) not in ("", *HEROES):
                raise ValueError(f"`{key}` must be one of {', '.join(HEROES)}")
        if self.rounds not in ROUNDS:
            raise ValueError(f"`rounds` must be one of {ROUNDS}")

    def plain(self) -> Plain:
        """An option is left out at its default, unless it is in every 1.0 game's hash."""
        usual = to_plain(Extras())
        return {k: v for k, v in to_plain(self).items() if k in _ALWAYS or v != usual[k]}

    @classmethod
    def of(cls, options: Options) -> "Extras":
        try:
            return from_plain({k: v for k, v in options.extras.items() if k != "variant"}, cls)
        except BadDataError as problem:
            raise BadDataError(f"These are not options of Down 100: {problem}") from None
