"""Parts of the screens, and things to do to them, that several tests need."""

from playwright.sync_api import expect

FIGHT, SIEGE = "#/fight/new?name=Orcs&count=12", "#/siege/new?day=5"
IN_AN_OPEN_ROW = ("edit", "group_menu")
# Whether a tap on the top or the bottom edge of each would reach it.
REACHED = """(all) => all.map((each) => {
  const { x, width, top, bottom, height } = each.getBoundingClientRect();
  const hit = (y) => each.contains(document.elementFromPoint(x + width / 2, y));
  return Math.min(width, height) >= 44 && hit(top + 1) && hit(bottom - 1);
})"""


def card(phone, group):
    return phone.page.locator(f"#group-{group}")


def kill(phone, group, many=1):
    for _ in range(many):
        phone.tap("Kill", card(phone, group))


def open_row(phone, group):
    opener = card(phone, group).locator(".opener")
    if opener.get_attribute("aria-expanded") == "false":
        opener.tap()
    return card(phone, group)


def audit(phone):
    phone.page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true })")
    phone.audit()
    # The picker's list lies over the page while it is open.
    phone.page.evaluate(
        "document.querySelectorAll('.picker [open]').forEach((list) => { list.open = false })"
    )


def audit_sheet(phone, button, within=None):
    phone.tap(button, within)
    expect(phone.page.locator("dialog[open]")).to_be_visible()
    audit(phone)
    phone.tap("Close")


def do(phone, action):
    row = phone.top.locator("#group-1 .opener[aria-expanded=false]")
    if action in IN_AN_OPEN_ROW and row.count():
        row.tap()
    return phone.top.locator(f"[data-do={action}]:is(button, a):visible").first


def box(phone):
    return phone.top.get_by_role("textbox", name="paste a stat block")


def paste(phone, text):
    box(phone).focus()
    phone.page.keyboard.insert_text(text)
