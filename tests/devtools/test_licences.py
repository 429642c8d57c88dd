"""A build carries the licence of everything in it."""

import json
import re
from importlib.metadata import Distribution, PackageNotFoundError, distribution

import pytest

from devtools.packaging.build import licences_of


def shipped(name, seen):
    """What is installed of all that a package requires, less its extras."""
    try:
        package = distribution(name)
    except PackageNotFoundError:
        return seen
    if package.name not in seen:
        seen[package.name] = package
        for line in package.requires or ():
            if "extra ==" not in line:
                shipped(re.match(r"[\w.-]+", line)[0], seen)
    return seen


def texts(name):
    return b"\n".join(text for _file, text in licences_of(distribution(name))).decode()


def test_every_package_that_ships_has_a_whole_licence():
    packages = shipped("bumpcade", {})
    assert len(packages) > 10
    assert [name for name in packages if len(texts(name)) < 500] == []


@pytest.mark.parametrize(
    ("package", "words"),
    [
        ("arcade", "Paul Vincent Craven"),
        ("pymunk", "Scott Lembcke"),
        ("iroh", "RustCrypto Developers"),
        ("iroh", "Mozilla Public License"),
    ],
)
def test_what_a_wheel_has_no_file_for_is_there_too(package, words):
    if package not in shipped("bumpcade", {}):
        pytest.skip("It has no wheel for this system")
    assert words in texts(package)


def test_a_component_under_an_unknown_licence_stops_the_build(tmp_path):
    info = tmp_path / "toy-1.dist-info"
    (info / "sboms").mkdir(parents=True)
    (info / "METADATA").write_text("Name: toy\nLicense-Expression: MIT\n")
    (info / "RECORD").write_text("toy-1.dist-info/sboms/toy.json,,\n")
    part = {"name": "cog", "licenses": [{"expression": "MIT AND (Odd-1.0 OR Odder-2.0)"}]}
    (info / "sboms/toy.json").write_text(json.dumps({"components": [part]}))
    with pytest.raises(LookupError, match="cog is under"):
        list(licences_of(Distribution.at(info)))
