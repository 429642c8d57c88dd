"""Down 100 in flat shapes, so that a new edition of the art changes no environment."""

from bumpcade.envs import sketch
from bumpcade.envs.shaft_vector import CREATURES, ITEMS, LAYOUT, THINGS, cart_heading, encode
from bumpcade.envs.sketch import Pixels, box, tint
from down100.rules import tuning
from down100.rules.kinds import KINDS, Kind
from down100.rules.observation import Observation, SeenHero, SeenPlatform
from down100.rules.things import SIZES, ThingKind
from down100.rules.tuning import FIELD_HEIGHT, FIELD_WIDTH, HERO_SIZE, PLATFORM_HEIGHT
from resources import palette

SHAPE = (FIELD_HEIGHT + sketch.GAUGES_HEIGHT, FIELD_WIDTH, 3)
_GAUGES = slice(LAYOUT.slices["shaft"].start, None)
_KINDS = tuple(Kind)


def paint(seen: Observation) -> Pixels:
    pixels = sketch.blank(FIELD_WIDTH, FIELD_HEIGHT, palette.NIGHT)
    for platform in seen.platforms:
        _platform(pixels, platform, seen.beat)
    if seen.quest and seen.quest.guardian and seen.platforms:
        for left, right in seen.quest.guardian.danger():
            box(pixels, (left + right) / 2, seen.platforms[-1].top, right - left, 8, palette.RED)
    for thing in seen.things:
        colour = palette.MINT if thing.kind is ThingKind.GEM else tint(thing.kind, THINGS)
        box(pixels, thing.x, thing.y, *SIZES[thing.kind], colour)
        if thing.timer:
            box(pixels, thing.x, thing.y, 4, 12, palette.RED)
        if seen.brawl and (item := seen.brawl.crates.get(thing.over)):
            box(pixels, thing.x, thing.y, 16, 16, palette.INK)
            box(pixels, thing.x, thing.y, 12, 12, tint(item, ITEMS))
    for c in seen.creatures:
        box(pixels, c.x, c.y, c.width, c.height, palette.RED if c.spiny else palette.WHITE)
        box(pixels, c.x, c.y, c.width - 4, c.height - 4, palette.INK)
        box(pixels, c.x, c.y, c.width - 6, c.height - 6, tint(c.kind, CREATURES))
    depth = tuning.CEILING_DEPTH
    box(pixels, FIELD_WIDTH / 2, FIELD_HEIGHT - depth / 2, FIELD_WIDTH, depth, palette.RED)
    for hero in filter(None, (*seen.others, seen.me)):
        _hero(pixels, hero, palette.GOLD if hero is seen.me else palette.SKY)
    if seen.brawl:
        _brawl(pixels, seen)
    return sketch.with_gauges(pixels, encode(seen)[_GAUGES])


def _platform(pixels: Pixels, p: SeenPlatform, beat: int) -> None:
    traits, y, colour = KINDS[p.kind], p.top - PLATFORM_HEIGHT / 2, tint(p.kind, _KINDS)
    box(pixels, p.x, y, traits.width, 2 if p.is_open else PLATFORM_HEIGHT, colour)
    if traits.burn and beat >= tuning.WARM_FROM:
        glow = palette.RED if beat >= tuning.HOT_FROM else palette.RUST
        box(pixels, p.x, p.top - 4, traits.width, 8, glow)
    box(pixels, p.x, y, min(2 * p.timer, traits.width), 4, palette.INK)
    if heading := cart_heading(p):
        box(pixels, p.x + 40 * heading, y, 8, 8, palette.WHITE)


def _hero(pixels: Pixels, hero: SeenHero, colour: palette.Colour) -> None:
    x, y = hero.x, hero.feet + HERO_SIZE / 2
    box(pixels, x, y, HERO_SIZE, HERO_SIZE, colour)
    box(pixels, x + 8 * hero.facing, y + 6, 6, 8, palette.WHITE if hero.stun else palette.INK)
    box(pixels, x, y - 10, 2 * hero.life, 4, palette.CRIMSON)
    box(pixels, x, y - 14, 4 * hero.lives, 4, palette.MOSS)
    box(pixels, x, y - 6, 4 * hero.chain, 4, palette.TEAL)
    if hero.helmet:
        box(pixels, x, y + 13, HERO_SIZE, 6, palette.STONE)
    if hero.parachute or hero.chute_open:
        box(pixels, x, y + 20, 40 if hero.chute_open else 12, 8, palette.LIME)
    if hero.shove:
        box(pixels, x + 20 * hero.facing, y, 8, max(2, 20 - hero.shove // 4), palette.ORANGE)


def _brawl(pixels: Pixels, seen: Observation) -> None:
    """The gauges have what each seat holds. This adds what has a place on the field."""
    living = {hero.seat: hero for hero in (seen.me, *seen.others) if hero}
    for seat, kit in enumerate(seen.brawl.kits):
        if not (hero := living.get(seat)):
            colour = palette.GOLD if seat == seen.seat else palette.SKY
            box(pixels, kit.ghost_x, FIELD_HEIGHT - 28, 24, 12, colour)
        elif kit.bubble or kit.fuse:
            box(pixels, hero.x, hero.feet + 16, 10, 6, palette.RED if kit.fuse else palette.BLUE)
        if drop := kit.drop:
            colour = palette.ASH if drop.kind == "anvil" else palette.ORANGE
            box(pixels, drop.x, drop.y, 20, 20, colour)
