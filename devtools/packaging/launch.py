"""Where a built app starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # A worker process is this same program, started again.

    from shared.cli.main import main

    sys.exit(main())
