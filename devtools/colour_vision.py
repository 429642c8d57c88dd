"""How a picture looks to someone who is colour blind.

    python -m devtools.colour_vision IN.png OUT.png    the four kinds, side by side

The matrices are those of Machado, Oliveira and Fernandes (2009) at full severity, in linear light.
"""

import sys

import numpy as np
from PIL import Image

_MATRICES = {
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
    "greyscale": ((0.2126, 0.7152, 0.0722),) * 3,
}
KINDS = tuple(_MATRICES)


def simulate(image: Image.Image, kind: str) -> Image.Image:
    pixels = np.asarray(image.convert("RGBA"), dtype=float) / 255
    rgb = pixels[..., :3]
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    seen = np.clip(linear @ np.array(_MATRICES[kind]).T, 0, 1)
    pixels[..., :3] = np.where(seen <= 0.0031308, seen * 12.92, 1.055 * seen ** (1 / 2.4) - 0.055)
    return Image.fromarray(np.round(pixels * 255).astype(np.uint8))


def all_kinds(image: Image.Image) -> Image.Image:
    sheet = Image.new("RGB", (2 * image.width, 2 * image.height))
    for place, kind in enumerate(KINDS):
        sheet.paste(simulate(image, kind), (place % 2 * image.width, place // 2 * image.height))
    return sheet


if __name__ == "__main__":
    all_kinds(Image.open(sys.argv[1])).save(sys.argv[2])
