"""Art, sounds, stages and translations, with their editable sources."""

from pathlib import Path

ROOT = Path(__file__).parent
