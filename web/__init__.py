"""All that is the browser's. It is built into a static site, and is not part of the wheel."""
