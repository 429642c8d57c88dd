"""Links into the web app, for a build that knows where it is."""

import os
from urllib.parse import quote

from resources import ROOT

SITE_VARIABLE = "BUMPCADE_SITE"
_SITE_FILE = ROOT / "site.txt"


def site() -> str:
    """The web app's address: from the environment, or else from `resources/site.txt`, or ""."""
    built_in = _SITE_FILE.read_text("utf-8-sig") if _SITE_FILE.exists() else ""
    return (os.environ.get(SITE_VARIABLE) or built_in).strip().partition("#")[0]


def link(kind: str, value: str) -> str | None:
    """`kind` is `code`, `stage`, `scene` or `exercise`. None if there is no site to link to."""
    return f"{address}#{kind}={quote(value)}" if (address := site()) else None
