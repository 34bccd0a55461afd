"""The page's icons, cut from Lucide."""

import re
from pathlib import Path

from morale.web.widgets.icons import ICONS


def sprite(modules: Path) -> str:
    symbols = []
    for name, theirs in ICONS.items():
        drawing = (modules / f"lucide-static/icons/{theirs}.svg").read_text(encoding="utf-8")
        shapes = re.sub(
            r"\s*\n\s*", "", drawing.partition("<svg")[2].partition(">")[2].partition("</svg>")[0]
        )
        symbols.append(f'<symbol id="icon-{name}" viewBox="0 0 24 24">{shapes}</symbol>')
    return f'<svg hidden aria-hidden="true">{"".join(symbols)}</svg>'
