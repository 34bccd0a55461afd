"""Takes the README's picture from the built site. Run it with `make docs`."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from morale.site.build import site_files
from tests.browser import chromium
from tests.browser.hosting import Hosted
from tests.browser.phone import PHONE, Phone

GAP = 32


def scenes(phone: Phone) -> tuple[tuple[str, str], ...]:
    """Plays a little of the sample dungeon, and returns each picture's address and colour scheme."""
    phone.go("#/check/bx")
    phone.tap("Try a sample dungeon")
    phone.hook("start-room").first.wait_for()
    rooms = phone.fragment
    phone.hook("start-room").nth(2).tap()
    phone.tap("#2: 5 of 5 hit points")
    phone.tap("3")
    phone.hook("slay").first.tap()
    phone.hook("due").first.wait_for()
    fight = phone.fragment
    return (
        ("#/check/bx?name=Goblins&tide=losing&roll=9&faces=4,5", "light"),
        ("#/campaign", "dark"),
        (rooms, "light"),
        (fight, "dark"),
    )


def main() -> None:
    shots = []
    with sync_playwright() as playwright:
        context = chromium.launch(playwright).new_context(**PHONE, device_scale_factor=1.5)
        phone = Phone(context, Hosted(site_files()).url).open()
        phone.hook("offline-ready").wait_for()
        phone.page.locator("#news .toast").wait_for(state="hidden")
        for address, scheme in scenes(phone):
            phone.go(address)
            phone.page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
            phone.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            shots.append(Image.open(BytesIO(phone.page.screenshot())))
    width, height = shots[0].size
    strip = Image.new("RGBA", ((width + GAP) * len(shots) - GAP, height))
    for number, shot in enumerate(shots):
        strip.paste(shot, (number * (width + GAP), 0))
    strip.save(Path(__file__).parents[1] / "images/screens.webp", quality=90)


if __name__ == "__main__":
    main()
