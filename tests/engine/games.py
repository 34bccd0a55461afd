"""Game files for the tests."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The example in the docs.
THREE_DEGREES = re.search(r"```toml\n(.*?)```", (ROOT / "docs/game-file.md").read_text("utf-8"), re.DOTALL)[1]
FORMAT_1 = (ROOT / "tests/fixtures/game-v1.toml").read_text("utf-8")
BUILT_IN = {file.stem: file.read_text("utf-8") for file in sorted(ROOT.glob("morale/rules/*.toml"))}
EVERY_FILE = {"three_degrees": THREE_DEGREES, "format_1": FORMAT_1, **BUILT_IN}
