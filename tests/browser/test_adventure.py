from playwright.sync_api import expect

from tests.web.adventures import MILL


def test_pasted_pages_become_rooms_and_a_room_a_fight(phone):
    phone.go("#/adventure/new?rules=bx")
    phone.hook("paste").fill(MILL)
    expect(phone.page.get_by_text("4 rooms, 3 with creatures.")).to_be_visible()
    expect(phone.hook("paste")).to_have_value(MILL)
    phone.audit()
    phone.hook("keep").tap()
    expect(phone.hook("start-room")).to_have_count(3)
    phone.page.locator(".opener").nth(2).tap()
    expect(phone.page.get_by_text("Mud folk 31%")).to_be_visible()
    phone.audit()
    phone.hook("start-room").nth(1).tap()
    expect(phone.hook("slay")).to_have_count(2)
    phone.back()
    expect(phone.hook("start-room").nth(1)).to_have_text("Resume")


def test_a_chosen_file_is_read(phone, tmp_path):
    (path := tmp_path / "mill.md").write_bytes(MILL.replace("\n", "\r\n").encode("utf-8-sig"))
    phone.go("#/adventure/new?rules=bx")
    phone.page.get_by_label("Choose files…").set_input_files(path)
    phone.tap("Keep these rooms")
    expect(phone.hook("start-room")).to_have_count(3)


def test_back_from_a_fight_its_room_is_in_sight(phone):
    phone.go("#/adventure/new?rules=bx")
    phone.hook("paste").fill("\n\n".join(f"{key}. Cell\nRats (3): AC 9; HD 1; ML 5" for key in range(1, 41)))
    phone.hook("keep").tap()
    phone.hook("start-room").nth(29).tap()
    phone.page.get_by_role("link", name="Back to Rooms").tap()
    expect(phone.page.get_by_role("button", name="Resume")).to_be_in_viewport()
