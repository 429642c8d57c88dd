import pytest

from resources import palette
from shared.rules.geometry import Rect

pytestmark = pytest.mark.usefixtures("empty_atlas")

BOX = Rect(10, 10, 300, 200)  # large enough to be cleared, which is a step of its own


def test_a_remembered_drawing_is_made_once_and_looks_the_same(driver):
    from shared.draw.canvas import remembered
    from shared.ui import widgets

    calls = []

    @remembered
    def sign(canvas, words):
        calls.append(words)
        widgets.panel(canvas, BOX)
        canvas.tiled("ui/trim", BOX.inset(20))
        canvas.text(words, BOX)

    def picture(words, origin=(0, 0), clip=None):
        def draw(canvas):
            canvas.rect(Rect(0, 0, 1280, 720), palette.INK)
            with canvas.zoomed(origin, 1, clip):
                sign(canvas, words)

        return driver.app.compositor.capture(draw).tobytes()

    first = picture("a")
    assert (picture("a"), picture("a"), calls) == (first, first, ["a"])
    for change in (("b",), ("a", (5, 0)), ("a", (0, 0), BOX.inset(50))):
        assert picture("a") == first != picture(*change)


def test_more_quads_than_there_was_room_for_are_all_drawn(driver):
    def draw(canvas):
        for n in range(20_000):
            canvas.rect(Rect(n % 200, n // 200, 1, 1), palette.GOLD)

    picture = driver.app.compositor.capture(draw, Rect(0, 0, 200, 100))
    assert picture.getcolors() == [(20_000, palette.GOLD[:3])]


def test_a_kept_drawing_is_repeated_with_its_sprites_until_its_version_changes(app):
    import arcade

    from shared.draw.canvas import SCREEN
    from shared.draw.sprite_sync import texture

    sprites = arcade.SpriteList()
    sprites.append(arcade.Sprite(texture("ui/icon"), 2, 100, 100))

    def picture(version):
        def draw(canvas):
            canvas.rect(SCREEN, (0, 0, 0, 255))
            canvas.kept(version, lambda: canvas.sprites(sprites))

        return app.compositor.capture(draw)

    first = picture(1)
    assert first.getbbox() and first == picture(None)
    sprites[0].position = (300, 100)
    assert picture(1) == first != picture(2) == picture(None)


def test_a_kept_drawing_keeps_its_hotspots(app):
    canvas = app.compositor.canvas
    for box in (BOX, BOX.moved(5, 5)):
        canvas.hotspots.clear()
        app.compositor.capture(lambda c, box=box: c.kept(1, lambda: c.hotspot(box, print)))
        assert [spot.box for spot in canvas.hotspots] == [BOX]


def test_a_shaken_drawing_is_the_moved_one_inside_the_same_clip(app):
    import arcade

    from shared.draw.canvas import SCREEN
    from shared.draw.sprite_sync import texture

    sprites = arcade.SpriteList()
    sprites.append(arcade.Sprite(texture("ui/icon"), 2, 100, 100))

    def picture(origin, shake):
        def draw(canvas):
            canvas.rect(SCREEN, palette.INK)
            with canvas.zoomed(origin, 1, BOX.inset(10)), canvas.shaken(*shake):
                canvas.rect(BOX.inset(12), palette.NAVY)
                canvas.sprites(sprites)
                with canvas.zoomed((0, 0), 1, Rect(150, 150, 150, 20)):
                    canvas.rect(SCREEN, palette.GOLD)
                canvas.text("Bump", BOX)
            canvas.text("Still", BOX.moved(400, 0))

        return app.compositor.capture(draw)

    for shake in ((7, 4), (-7, -4)):
        assert picture((0, 0), shake) == picture(shake, (0, 0)) != picture((0, 0), (0, 0))
