"""Turns docs/guide.md into a page of the site."""

from pathlib import PurePosixPath
from string import Template

from markdown_it import MarkdownIt

from morale.site.sources import SOURCE

GUIDE = SOURCE / "docs/guide.md"
PICTURES = SOURCE / "docs/images/guide"


def guide_pictures() -> dict[str, bytes]:
    """By their names in the app's folder."""
    return {path.name: path.read_bytes() for path in sorted(PICTURES.glob("*.webp"))}


def guide_page(app: str) -> bytes:
    """`app` is the folder that holds the pictures and the style sheet."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(GUIDE.read_text(encoding="utf-8"))
    contents = []
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.tag == "h2":
            title = tokens[at + 1].content
            # The same anchor as a repository's host gives the heading.
            token.attrs["id"] = anchor = title.lower().replace(" ", "-")
            contents.append(f"[{title}](#{anchor})")
        for child in token.children or ():
            if child.type == "image":
                child.attrs["src"] = f"{app}/{PurePosixPath(str(child.attrs['src'])).name}"
    page = Template((SOURCE / "static/guide.html").read_text(encoding="utf-8"))
    return page.substitute(
        app=app,
        contents=markdown.renderInline(" ".join(contents)),
        guide=markdown.renderer.render(tokens, markdown.options, {}),
    ).encode()
