from tests.web.referee import Referee


def editing(storage=None):
    return Referee(storage).go("#/followers").follower("Wat").tap("Edit Wat")


def wat(**fields):
    return Referee().enlist("bx", name="Wat", **fields).storage


def test_save_names_the_score_with_an_adjustment_that_is_only_typed():
    table = editing(wat()).fill(change=2)
    assert "Save: Morale score 9" in table.text()
    assert "Morale score 9" in table.submit().text()


def test_save_names_no_score_while_a_field_cannot_be_read():
    assert "Save:" not in editing(wat()).fill(change="two").text()


def test_save_follows_an_adjustment_that_another_tab_removed():
    one = editing(wat(change=2, note="Paid")).fill(change=-1, note="Left behind")
    editing(one.storage).tap("Remove Paid").submit()
    assert "Save: Morale score 6" in one.send("storage").text()
    assert "Paid" not in one.submit().text()


def test_a_note_without_a_change_is_not_dropped_in_silence():
    assert "no change" in editing(wat()).fill(note="Paid").attempt("submit")
