import pytest
from playwright.sync_api import expect

from tests.browser.printing import printed

PROSE = "Wet sacks are heaped along the wall, and the floor is white with old flour. " * 3
RECORD = """() => {
  const { send } = morale;
  morale.send = (action, arg, value) => (action === "file" && (window.read = value), send(action, arg, value));
}"""


def room(key):
    return (
        f"<h2>{key}. Store</h2><p>{PROSE}</p><p>A pud-<br>dle lies here.</p>"
        "<p><b>Reed men</b> (3): AC 7; HD 1; ML 8</p>"
    )


def choose(phone, *files):
    chosen = [{"name": name, "mimeType": "", "buffer": content} for name, content in files]
    phone.page.get_by_label("Choose files…").set_input_files(chosen)


def test_a_pdf_in_two_columns_is_read_in_order_and_then_offline(new_phone, browser):
    pdf = ("mill.pdf", printed(browser, [room(key) + room(key + 1) for key in (1, 3, 5)]))
    phone = new_phone().open("#/adventure/new?rules=bx")
    expect(phone.hook("offline-ready")).to_be_attached()
    assert not [name for name in phone.page.evaluate("caches.keys()") if ":pdf-" in name]
    phone.page.evaluate(RECORD)
    choose(phone, pdf)
    expect(phone.page.get_by_text("6 rooms, 6 with creatures.")).to_be_visible()
    assert " ".join(phone.page.evaluate("read").split()) == " ".join(
        f"## {key}. Store {PROSE}A puddle lies here. **Reed men** (3): AC 7; HD 1; ML 8"
        for key in range(1, 7)
    )
    phone.audit()

    phone.fill("Pages of mill.pdf", "2-9")
    phone.tap("Read these pages")
    expect(phone.hook("error")).to_contain_text("has pages 1 to 3")
    phone.fill("Pages of mill.pdf", "2-3")
    phone.tap("Read these pages")
    expect(phone.page.get_by_text("4 rooms, 4 with creatures.")).to_be_visible()

    stored = "caches.keys().then((all) => caches.open(all.find((name) => name.includes(':pdf-'))))"
    assert phone.page.evaluate(f"{stored}.then((cache) => cache.keys()).then((all) => all.length)") == 5
    phone.context.set_offline(True)
    phone.reload()
    choose(phone, pdf, ("cellar.md", b"## 7. Cellar\nRats (3): AC 9; HD 1; ML 5"))
    expect(phone.page.get_by_text("7 rooms, 7 with creatures.")).to_be_visible()
    choose(phone, ("scan.pdf", printed(browser, ["<hr>"])))
    expect(phone.hook("error")).to_contain_text("has no text")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1. Château".encode("cp1252"), "UTF-8 as the encoding"),
        (b"PK\x03\x04\x14\x00", "word processor"),
        (b"", "is empty"),
        (b"%PDF-1.4\nand no more", "damaged PDF"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(phone, content, cause):
    phone.go("#/adventure/new?rules=bx")
    choose(phone, ("mill", content))
    expect(phone.hook("error")).to_contain_text(cause)
