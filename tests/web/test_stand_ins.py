"""The browser's stand-in for arcade behaves as arcade does, and covers all that we use."""

import importlib.util
import re
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
# These need OpenGL or a real window, so a page never imports them or never gets that far.
DESKTOP_ONLY = re.compile(r"draw/(opengl|letterbox)|desktop/(systems|opening|diagnosis)|cli/")


def stand_in():
    spec = importlib.util.spec_from_file_location(
        "stand_in", ROOT / "web/stand_ins/arcade/__init__.py"
    )
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.fixture(params=["arcade", "stand-in"])
def arcade(request, app):
    return stand_in() if request.param == "stand-in" else importlib.import_module("arcade")


def test_sprites_keep_what_views_give_them(arcade):
    box = arcade.hitbox.algo_bounding_box
    texture = arcade.Texture(Image.new("RGBA", (4, 6)), hit_box_algorithm=box, hash="a name")
    assert (texture.size, texture.cache_name.startswith("a name")) == ((4, 6), True)
    low, high = arcade.Sprite(texture), arcade.Sprite(texture)
    looks = low.position, low.angle, low.depth, low.scale, tuple(low.color), low.visible
    assert looks == ((0, 0), 0, 0, (1, 1), (255, 255, 255, 255), True)
    high.scale, high.alpha, high.color, high.depth = 2, 100, (1, 2, 3), 1
    assert (high.scale, tuple(high.color)) == ((2, 2), (1, 2, 3, 100))
    high.scale, high.color = (-1, 1), (4, 5, 6, 7)
    assert (high.scale, high.alpha) == ((-1, 1), 7)

    sprites = arcade.SpriteList(lazy=True)
    for sprite in (high, low):
        sprites.append(sprite)
    sprites.sort(key=lambda sprite: sprite.depth)
    assert list(sprites) == [low, high]
    sprites.remove(low)
    sprites.alpha = 51
    assert (list(sprites), sprites.alpha_normalized) == ([high], 0.2)


def test_it_has_every_name_that_the_app_uses():
    packages = ("shared", "down100", "tanks", "demos")
    files = [file for package in packages for file in (ROOT / package).rglob("*.py")]
    texts = (f.read_text("utf-8") for f in files if not DESKTOP_ONLY.search(f.as_posix()))
    used = {name for text in texts for name in re.findall(r"(?<![\w./])arcade\.(\w+)", text)}
    assert "Sprite" in used
    assert used - set(dir(stand_in())) == {"exit"}  # A page cannot quit.
