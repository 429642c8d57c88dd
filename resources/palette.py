"""The 32 colours of everything on screen, in ramps from a cool shadow to a warm light."""

Colour = tuple[int, int, int, int] | tuple[int, int, int]


def _rgb(code: int) -> Colour:
    return (code >> 16, code >> 8 & 255, code & 255, 255)


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(255 * min(1.0, max(0.0, opacity))))


INK, NIGHT, DUSK, SLATE = map(_rgb, (0x120E20, 0x1D1833, 0x2C2748, 0x444269))
STONE, ASH, MIST, WHITE = map(_rgb, (0x676C91, 0x97A1B9, 0xC9D3DC, 0xF7F5EA))
WINE, CRIMSON, RED, CORAL = map(_rgb, (0x4E1A3A, 0x9C2743, 0xE0453F, 0xF98B72))
UMBER, RUST, CLAY, SAND = map(_rgb, (0x43262E, 0x7D3F33, 0xBB6A3C, 0xE8B07A))
ORANGE, GOLD, CREAM = map(_rgb, (0xEE8B26, 0xFBC638, 0xFFF0A0))
PINE, MOSS, GREEN, LIME = map(_rgb, (0x153D3C, 0x26703F, 0x57B044, 0xB2E25C))
NAVY, BLUE, SKY, ICE = map(_rgb, (0x1C2C66, 0x2A5CB8, 0x41A3E8, 0x9BE8F2))
TEAL, MINT = map(_rgb, (0x1F8F8B, 0x5FD9AE))
PLUM, VIOLET, PINK = map(_rgb, (0x4A2A78, 0x8C4BC0, 0xE878C4))

# The letter that stands for each colour in the pixel grids under `art/`.
LETTERS: dict[str, Colour] = {
    ".": (0, 0, 0, 0),
    **dict(zip("01234567", (INK, NIGHT, DUSK, SLATE, STONE, ASH, MIST, WHITE), strict=True)),
    **dict(zip("qrRp", (WINE, CRIMSON, RED, CORAL), strict=True)),
    **dict(zip("ubBs", (UMBER, RUST, CLAY, SAND), strict=True)),
    **dict(zip("oyY", (ORANGE, GOLD, CREAM), strict=True)),
    **dict(zip("fgGl", (PINE, MOSS, GREEN, LIME), strict=True)),
    **dict(zip("nwWc", (NAVY, BLUE, SKY, ICE), strict=True)),
    **dict(zip("tT", (TEAL, MINT), strict=True)),
    **dict(zip("vVm", (PLUM, VIOLET, PINK), strict=True)),
}
