from playwright.sync_api import expect

from tests.web.own_game import THREE_DEGREES


def test_a_file_is_kept_and_then_changed_on_the_form_across_a_reload(phone):
    phone.go("#/games/new")
    phone.hook("paste").fill("format = 1\nname = Three")
    phone.hook("keep").tap()
    expect(phone.hook("error")).to_contain_text("line 2")
    file = {"name": "three.toml", "mimeType": "text/plain", "buffer": THREE_DEGREES.encode()}
    phone.page.locator("input[type=file]").set_input_files(file)
    expect(phone.hook("paste")).to_have_value(THREE_DEGREES)
    phone.audit()
    phone.hook("keep").press("Enter")
    expect(phone.hook("hold-chance")).to_have_attribute("data-value", "7/12")

    phone.go("#/games")
    phone.page.get_by_role("link", name="Three degrees").press("Enter")
    phone.page.get_by_label("Dice", exact=True).fill("")
    phone.page.keyboard.type("d10")
    expect(phone.hook("hold-chance")).to_have_attribute("data-value", "7/10")
    phone.reload()
    phone.unfold("Bands of results")
    start = phone.page.get_by_role("group", name="Band 3").get_by_role("textbox", name="Failed by at least")
    start.fill("1")
    expect(phone.hook("error")).to_contain_text("Another band starts at 1")
    phone.audit()
    start.fill("2")
    phone.hook("keep").tap()
    expect(phone.page.locator(".picker summary")).to_contain_text("Three degrees")
    assert phone.value("hold-chance") == "7/10"
