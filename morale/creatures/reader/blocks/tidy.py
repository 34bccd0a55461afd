"""Takes the markup and the odd characters out of pasted text. Lines and table cells stay."""

import html
import re
import unicodedata

from morale.core.fields import DASHES, INVISIBLE

_CHARACTERS = DASHES | INVISIBLE | str.maketrans("⁄’‘”“×•·→", "/''\"\"x;;:")
_STEPS = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"</t[dh]>\s{0,40}<t[dh]\b[^<>]{0,200}>", "\t"),
        (r"</?(?:br|hr|p|div|li|tr|h\d)\b[^<>]{0,200}>", "\n"),
        (r"</?(?:a|b|i|u|em|strong|span|t[dh]|table|tbody|thead|ul|su[pb]|font)\b[^<>]{0,200}>", ""),
        (r"\[([^\[\]\n]{0,80})\]\((?:http|[./#])[^()\s]{0,300}\)", r"\1"),
        (r"\[\[(?:[^\[\]|]{0,80}\|)?([^\[\]]{0,80})\]\]", r"\1"),
        (r"\[/?(?:[biu]|size|color|font|code|quote|center|indent)(?:=[^\[\]\n]{0,40})?\]", ""),
        # A wiki's template, and Homebrewery's.
        (r"^\| ?([a-z][a-z_ ]{1,24}?) {0,12}= {0,2}", r"\1: "),
        (r"(?<=\S) ?::(?= )", ":"),
        (r"^(?:\{\{[\w, ]{0,40}|(?:jump to:? ?)?navigation,? (?:jump to )?search)$", ""),
        # Dots that lead from a label to its value.
        (r"(?<=[a-z]):? ?\.(?: ?\.){3,80} ?(?=[^\s.])", ": "),
        # Stars on both sides make `1*-2*` a range, where `1-2` might be a minus.
        (r"(\d)\*{1,3} ?- ?(\d{1,2})\*", r"\1 to \2"),
        # In a Markdown table, this bar is part of a cell.
        (r"\\\|", "/"),
        (r"[*`\\†‡]|''+", ""),
        (r"[_\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]", " "),
        # Boxes to tick off hit points. A PDF's symbol font gives them private code points.
        (r"(?<=\d) {0,3}[☐□❏❑○◻\uf000-\uf0ff][ ☐□❏❑○◻\uf000-\uf0ff]{0,400}", ", "),
        (r"[☐□❏❑○◻\uf000-\uf0ff]", " "),
        (r" {3,}", "  "),
        (r"^(?:[ >]|;(?!.{0,200};)|#(?=[ #])|[-+](?= \D)){1,12}", ""),
        (r" {1,2}$", ""),
        (r"(?<=\d)--(?=\d)", "-"),
        (r"(?<=\d),(?=\d{3} \(\d{1,3}d)", ""),
        # A line may break before the bonus in `HD 4+1`.
        (r"(?<=\d)\n(?=[-+] ?\d{1,3} ?(?:[,;)]|\(\d))", ""),
        (r"(?<=(?-i:[a-z]{2}))-\n(?=(?-i:[a-z]{2}))", ""),
        (r"\n{3,}", "\n\n"),
    )
]


def tidy(text: str) -> str:
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    # Normalising would run the 1 of "1½" into the fraction, and a footnote mark into its number.
    text = re.sub("[¹²³⁰-⁹]", "", re.sub("(?<=[0-9])(?=[¼½¾])", "+", text))
    # It would also spell out these signs, at up to 18 letters each.
    text = re.sub("[\u3200-\u33ff\ufdf0-\ufdfd]", " ", text)
    text = "\n".join(unicodedata.normalize("NFKC", text).translate(_CHARACTERS).splitlines())
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return text
