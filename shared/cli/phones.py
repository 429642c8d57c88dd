"""`--phones [--port N]`: the party screen comes first, with phones switched on."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from shared.cli.options import whole_number
from shared.errors import UsageError

if TYPE_CHECKING:
    from shared.app.app import App


def add_phone_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--phones", action="store_true", help="first let phones join as pads; prints their URL"
    )
    parser.add_argument(
        "--port", type=whole_number(1, 65535), metavar="N", help="TCP, for --phones (default: any)"
    )


def wants_phones(args: Namespace) -> bool:
    if args.port and not args.phones:
        raise UsageError("--port needs --phones.")
    return bool(args.phones)


def gather_phones(app: App, port: int | None, then: Callable[[], object]) -> None:
    print(json.dumps({"url": app.routes.phones.open(port or 0).url}), flush=True)
    app.routes.party(then)
