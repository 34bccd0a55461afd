"""Takes the pictures of the README and the guide from the built site. Run it with `make docs`."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from morale.site.build import site_files
from tests.browser import chromium
from tests.browser.hosting import Hosted
from tests.browser.phone import PHONE, Phone

IMAGES = Path(__file__).parents[1] / "images"
SCALE, GAP = 1.5, 32
# The guide's pictures are part of every first visit, so they are cropped, and packed hard.
GUIDE_QUALITY = 45


def screen(phone: Phone, scheme: str = "light") -> Image.Image:
    phone.settle()
    phone.page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
    phone.page.emulate_media(color_scheme=scheme)
    return Image.open(BytesIO(phone.page.screenshot()))


def for_guide(phone: Phone, name: str, first: str, last: str = "", margin: int = 6) -> None:
    """Saves the screen from the top of one element to the foot of another. Each is given by a selector."""
    whole = screen(phone).convert("RGB")
    upper, lower = (phone.page.locator(each).first.bounding_box() for each in (first, last or first))
    top, bottom = upper["y"] - margin, lower["y"] + lower["height"] + margin
    part = whole.crop((0, round(top * SCALE), whole.width, round(bottom * SCALE)))
    part.save(IMAGES / f"guide/{name}.webp", quality=GUIDE_QUALITY, method=6)


def play(phone: Phone) -> list[Image.Image]:
    """Plays the sample dungeon as the guide does. Saves the guide's pictures, and returns the README's."""
    phone.tap("Try a sample dungeon")
    phone.hook("start-room").first.wait_for()
    rooms = screen(phone, "dark")
    for_guide(phone, "rooms", "[data-testid=room]", "[data-testid=room] >> nth=1")

    phone.hook("start-room").first.tap()
    phone.tap("#2: 3 of 3 hit points")
    phone.tap("3")
    phone.page.locator("#group-1 .opener").tap()
    phone.hook("rout-chance").first.wait_for(state="attached")
    fight = screen(phone)
    for_guide(phone, "fight", "#group-1")

    phone.tap("My dice")
    phone.tap("9")
    phone.page.locator("#group-1 .opener").tap()
    for_guide(phone, "rout", "#group-1", "[data-testid=send]")

    phone.go("#/campaign")
    home = screen(phone, "dark")
    phone.go("#/check/bx?tide=losing")
    for_guide(phone, "check", ".dock", margin=0)
    phone.go("#/check/bx?name=Goblins&tide=losing&roll=9&faces=4,5")
    return [screen(phone), rooms, fight, home]


def side_by_side(shots: list[Image.Image]) -> Image.Image:
    width, height = shots[0].size
    strip = Image.new("RGBA", ((width + GAP) * len(shots) - GAP, height))
    for number, shot in enumerate(shots):
        strip.paste(shot, (number * (width + GAP), 0))
    return strip


def main() -> None:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        context = browser.new_context(**PHONE, device_scale_factor=SCALE, reduced_motion="reduce")
        phone = Phone(context, Hosted(site_files()).url).open()
        phone.hook("offline-ready").wait_for()
        phone.page.locator("#news .toast").wait_for(state="hidden")
        side_by_side(play(phone)).save(IMAGES / "screens.webp", quality=85)


if __name__ == "__main__":
    main()
