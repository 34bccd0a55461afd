"""What was stored before campaigns, migrated and then read as plain JSON.

`drifted-3599e56.json.xz` holds short scenes played with that release. In them Cora has 10 hit points and Pikes
10 heads, and the mill has 6 reed men in its first room, 3 fen cats in its second, and nobody in its third.
"""

import json
import lzma
import random
from pathlib import Path

import pytest

from morale.store.migrations.campaigns import backup_entries, bare, link_state, migrate, taken_in
from morale.store.records.packing import unpack
from morale.store.records.patches import patched

FIXTURES = Path(__file__).parent.parent / "fixtures"
DEVICES, SCENES, PLAYED = (
    json.loads(lzma.decompress((FIXTURES / f"{name}.json.xz").read_bytes()))
    for name in ("stored-3599e56", "drifted-3599e56", "played-v1")
)
each_device = pytest.mark.parametrize("device", DEVICES, ids=range(len(DEVICES)))


class Campaign:
    """One campaign of a database, with Undo and Redo as the format defines them."""

    def __init__(self, texts, id="oldbx"):
        self.prefix = f"in/{id}/"
        own = {
            key.removeprefix(self.prefix): text for key, text in texts.items() if key.startswith(self.prefix)
        }
        self.all = {key: json.loads(text) for key, text in own.items() if not key.startswith("log/")}
        self.taken_back = []
        self.logs = {
            key.removeprefix("log/"): [ids.split() for ids in text.split("|")]
            for key, text in own.items()
            if key.startswith("log/")
        }

    def __getitem__(self, key):
        return self.all[key]["data"]

    def label(self, key):
        return self.all[f"label/{key}"]

    def keys(self, kind):
        return sorted(key for key in self.all if key.startswith(f"{kind}:"))

    def room(self, adventure, number):
        return self[room_key(adventure, number)]

    def _swap(self, id):
        step = self.all[f"step/{id}"]
        undoing, after = "after" not in step, step.pop("after", {})
        for key, (patch, last) in step["changes"].items():
            record = self.all[key]
            assert record["last"] == (id if undoing else after[key])
            self.all[key] = record | {"last": last, "data": patched(record["data"], patch)}
            step["changes"][key] = [[record["data"]], record["last"]]
            if undoing:
                step.setdefault("after", {})[key] = last

    def _undo(self, id):
        step = self.all[f"step/{id}"]
        for key in step["changes"]:
            while (last := self.all[key]["last"]) != id:
                self._undo(last)
        self._swap(id)
        self.taken_back.append(id)
        for done, undone in map(self.logs.get, step["lines"]):
            done.remove(id)
            undone.append(id)

    def undo(self, screen):
        """With every later step that rests on it."""
        self._undo(self.logs[screen][0][-1])
        return self

    def redo_step(self, id):
        self._swap(id)
        for done, undone in map(self.logs.get, self.all[f"step/{id}"]["lines"]):
            undone.remove(id)
            done.append(id)
        return self

    def redo(self, screen):
        return self.redo_step(self.logs[screen][1][-1])

    def log(self, screen):
        log = [[when, [*lines]] for when, lines in self.all[f"opening/{screen}"]]
        for id in self.logs[screen][0]:
            when, lines = self.all[f"step/{id}"]["lines"][screen]
            if when != log[-1][0]:
                log.append([when, []])
            log[-1][1] += lines
        return log

    def records(self):
        return {key: record for key, record in self.all.items() if "/" not in key}

    def check_places(self):
        """Each body has its seats, and no room holds foes whom its fight has."""
        for key in self.keys("follower"):
            ids = [group["id"] for group in self[key]["body"]]
            if place := self[key].get("place"):
                assert [g["id"] for g in self[place]["groups"] if g["spec"].get("follower") == key] == ids
            else:
                assert ids == [0]
            assert all(len(group["members"]) == group["spec"].get("count", 1) for group in self[key]["body"])
        for key in self.keys("room"):
            if (room := self[key]) and "fight" in room:
                assert all(
                    foe.get("taken", False) != room.get("wanders", False) for foe in room.get("foes", ())
                )
                assert "groups" not in room
                assert self.label(f"fight:{room['fight']}")
        for key in self.keys("fight"):
            groups = (self[key] or {}).get("groups", [])
            assert len({group["id"] for group in groups}) == len(groups)
            assert all(group["members"] == "" for group in groups if "follower" in group["spec"])


def room_key(adventure, number):
    return f"room:{adventure.partition(':')[2]}.{number}"


def campaigns(texts):
    return [Campaign(texts, key.partition(":")[2]) for key in texts if key.startswith("campaign:")]


def holding(texts, key):
    (found,) = (each for each in campaigns(texts) if key in each.all)
    return found


def check_every_step(texts):
    """Redo to the end, Undo to the start, and Redo back to where each screen was."""
    for campaign in campaigns(texts):
        before, in_effect = campaign.records(), {id for done, _ in campaign.logs.values() for id in done}
        assert all(done == sorted(done) for done, _ in campaign.logs.values())
        logged = {id for log in campaign.logs.values() for ids in log for id in ids}
        assert sorted(logged) == sorted(key[5:] for key in campaign.all if key.startswith("step/"))
        campaign.check_places()
        for screen in sorted(campaign.logs):
            while campaign.logs[screen][1]:
                campaign.redo(screen).check_places()
        for screen in sorted(campaign.logs):
            while campaign.logs[screen][0]:
                campaign.undo(screen).check_places()
        assert {record["last"] for record in campaign.records().values()} <= {""}
        for id in reversed(campaign.taken_back):
            if id in in_effect:
                campaign.redo_step(id)
        assert campaign.records() == before


def scene(name, id="oldbx"):
    return Campaign(migrate(SCENES[name]["storage"]), id), SCENES[name]["keys"]


def party_of(fight):
    """Each group's name, its letters, and whether it is a seat."""
    groups = (group for group in fight["groups"] if group["side"] == "party")
    return [(group["spec"]["name"], group["members"], "follower" in group["spec"]) for group in groups]


def record(data, version=1, **label):
    return json.dumps({"version": version, "label": {"saved": "2026-12-01T10:00:00Z"} | label, "data": data})


def fixture(name):
    return (FIXTURES / name).read_text()


@each_device
def test_every_log_and_step_is_kept(device):
    texts = migrate(device["storage"])
    assert not [key for key in texts if key.startswith("unreadable/")]
    for key, shown in device["shown"].items():
        if "log" in shown:
            campaign = holding(texts, key)
            assert campaign.log(key) == shown["log"]
            assert [len(ids) for ids in campaign.logs[key]] == [shown["undo"], shown["redo"]]
    bins = [name for name in device["storage"] if name.startswith("morale:bin/")]
    assert len([key for key in texts if key.startswith("bin/") and key[4:] in texts]) == len(bins)
    check_every_step(texts)


@each_device
def test_foes_and_followers_are_as_they_were_shown(device):
    texts = migrate(device["storage"])
    for key, shown in device["shown"].items():
        campaign = holding(texts, key)
        if key.startswith("fight:"):
            for group in (group for group in campaign[key]["groups"] if group["side"] == "foes"):
                name, members = f"{group['spec']['name']} {group.get('tag', '')}".strip(), group["members"]
                up = members.count("u") + members.count("p")
                assert f"{name}: {up} of {len(members)} standing." in shown["line_up"]
        if key.startswith("follower:"):
            members = "".join(group["members"] for group in campaign[key]["body"])
            # A company was called dead if its last loss was a death. Now it has left if any of it got away.
            some_ran = "company" in campaign[key] and not shown["heads"] and set(members) & set("fs")
            state = "left" if some_ran else shown["state"]
            assert campaign.label(key)["state"].replace("disabled", "serving") == state
            if shown["state"] == "serving":
                assert sum(map(members.count, "upd")) == shown["heads"]
            if "hit_points" in campaign[key] and members == "u":
                assert dict(campaign[key]["body"][0].get("damage", ())).get(0, 0) == shown["lost"]


@each_device
def test_a_backup_gives_the_same_logs(device):
    texts = migrate(backup_entries(json.loads(device["backup"])["records"]))
    logs = {key: shown["log"] for key, shown in device["shown"].items() if "log" in shown}
    assert {key: holding(texts, key).log(key) for key in logs} == logs


@each_device
def test_the_order_of_storage_does_not_matter(device):
    assert migrate(dict(reversed(device["storage"].items()))) == migrate(device["storage"])


@pytest.mark.parametrize("name", SCENES)
def test_every_step_of_a_scene_fits(name):
    check_every_step(migrate(SCENES[name]["storage"]))


@pytest.mark.parametrize("game", PLAYED, ids=lambda game: f"{game['kind']} {game['seed']}")
def test_a_game_of_the_first_release_keeps_its_steps(game):
    key, data = f"{game['kind']}:old", json.loads(game["record"])["data"]
    texts = migrate({f"morale:{key}": game["record"]})
    campaign = holding(texts, key)
    assert [len(ids) for ids in campaign.logs[key]] == [data["cursor"], len(data["events"]) - data["cursor"]]
    check_every_step(texts)
    linked = link_state(game["kind"], *unpack(game["link"].partition("state=")[2]))
    for state in (campaign[key], linked):
        if game["kind"] == "fight":
            shown = game["shown"][data["cursor"]][2]
            assert [group["members"] for group in state.get("groups", ())] == [group[4] for group in shown]
        else:
            assert "began" in state and "collapsed" not in state


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*backup*-v[12].json")), ids=lambda path: path.name)
def test_every_record_of_an_old_backup_is_migrated(path):
    stored = backup_entries(json.loads(path.read_text())["records"])
    texts = migrate(stored)
    wanted = {name.removeprefix("morale:") for name in stored if name.split(":")[1] not in ("house", "party")}
    assert wanted <= {key.split("/", 2)[-1] for key in texts}
    assert not [key for key in texts if key.startswith("unreadable/")]
    check_every_step(texts)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*-save-v[12].json")), ids=lambda path: path.name)
def test_a_record_without_its_key_is_known_by_its_shape(path):
    (name,) = stored = bare(path.read_text())
    assert name.split(":")[1] == path.name.partition("-")[0]
    assert name.removeprefix("morale:") in campaigns(migrate(stored))[0].all
    check_every_step(migrate(stored))


def test_what_is_no_record_is_refused():
    with pytest.raises(ValueError, match="not a record"):
        bare(record({"colour": "red"}))
    with pytest.raises(ValueError, match="damaged"):
        link_state("fight", 2, {"rules": "bx", "groups": [3]})
    assert backup_entries([3, {"key": "no key", "record": {}}, {"key": "fight:a", "unreadable": "{"}]) == {
        "morale:fight:a": "{"
    }


@pytest.mark.parametrize("kind", ["fight", "siege"])
def test_both_versions_of_a_link_give_the_same(kind):
    first, second = (
        link_state(kind, *unpack(fixture(f"{kind}-link-v{version}.txt").strip().partition("state=")[2]))
        for version in (1, 2)
    )
    assert first == second


def test_a_link_has_no_room_and_no_follower_and_tells_its_outcomes():
    last = {"group": 1, "member": None, "outcome": "fall_back", "roll": 4, "faces": [], "sums": "4"}
    nerves = [{"last": last | {"terms": [], "triggers": []}}]
    spec = {"name": "Cora", "follower": "follower:a"}
    group = {"id": 1, "side": "party", "spec": spec, "members": "u", "nerves": nerves}
    state = link_state("fight", 2, {"rules": "acks", "groups": [group], "room": ["b", 1]})
    assert party_of(state) == [("Cora", "u", False)]
    assert "room" not in state
    assert [(each["outcome"], each["headline"]) for each in state["told"]] == [("fall_back", "Faltering")]


def test_a_fight_is_ruled_from_the_step_that_changed_its_table():
    campaign = Campaign(migrate({"morale:fight:a": fixture("fight-table-save-v1.json")}), "oldadnd1e")
    ruled = [campaign["fight:a"].get("ruled")]
    ruled += [campaign.undo("fight:a")["fight:a"].get("ruled") for _ in range(2)]
    assert ruled == [True, True, None]


def test_undo_takes_back_a_followers_body_and_history():
    campaign, keys = scene("slain in the latest fight")

    def cora():
        data = campaign[keys["follower"]]
        kinds = [entry["kind"] for entry in data["history"]]
        return data.get("place"), data["body"][0]["members"], data["body"][0].get("damage"), kinds

    assert cora() == (keys["second"], "k", [[0, 10]], ["hired", "wounded", "wounded", "died"])
    assert party_of(campaign[keys["first"]]) == party_of(campaign[keys["second"]]) == [("Cora", "", True)]
    campaign.undo(keys["second"])
    assert cora() == (keys["second"], "u", [[0, 3]], ["hired", "wounded"])
    campaign.undo(keys["second"]).undo(keys["second"])
    assert cora() == (None, "u", None, ["hired"])


def test_redo_brings_back_a_death():
    campaign, keys = scene("death undone")
    assert campaign.label(keys["follower"])["state"] == "serving"
    cora = campaign.redo(keys["second"])[keys["follower"]]
    assert (cora["body"][0]["members"], cora["history"][-1]["kind"]) == ("k", "died")


def test_one_who_is_dead_does_not_stand_in_a_fight_that_was_saved_later():
    campaign, keys = scene("dead and standing")
    cora = campaign[keys["follower"]]
    assert (cora["place"], cora["body"][0]["members"]) == (keys["first"], "k")
    assert campaign.undo(keys["first"])[keys["follower"]] == cora


def test_a_companys_losses_stay_where_they_fell():
    campaign, keys = scene("company in two fights")
    assert party_of(campaign[keys["first"]]) == [("Pikes", "", True), ("Pikes", "kk", False)]
    assert sorted(campaign[keys["follower"]]["body"][0]["members"]) == sorted("k" + "u" * 7)
    campaign, keys = scene("company back in the first")
    assert party_of(campaign[keys["second"]]) == [("Pikes", "", True), ("Pikes", "k", False)]
    assert sorted(campaign[keys["follower"]]["body"][0]["members"]) == sorted("kk" + "u" * 7)


def test_a_follower_is_a_plain_group_in_another_campaign():
    campaign, keys = scene("two games")
    assert party_of(campaign[keys["first"]]) == [("Cora", "u", False)]
    assert campaign.keys("follower") == campaign.keys("patron") == []
    other, _ = scene("two games", "oldbxeditionose")
    assert other[other[keys["follower"]]["patron"]]["name"] == "Isolde"


def test_a_foreign_fight_holds_nobody_and_a_lost_record_leaves_a_plain_group():
    stored, keys = SCENES["slain in the latest fight"].values()
    campaign = Campaign(migrate(stored | {"morale:foreign": keys["second"]}))
    assert party_of(campaign[keys["second"]]) == [("Cora", "k", False)]
    assert campaign[keys["follower"]]["place"] == keys["first"]
    campaign = Campaign(
        migrate({name: text for name, text in stored.items() if keys["follower"] not in name})
    )
    assert party_of(campaign[keys["first"]]) == [("Cora", "u", False)]


def test_a_patron_is_copied_to_each_campaign_of_their_followers():
    stored, keys = SCENES["two games"].values()
    cora = stored[f"morale:{keys['follower']}"]
    texts = migrate(stored | {"morale:follower:wat": cora.replace("Cora", "Wat"), "morale:rules": "bx"})
    assert [len(each.keys("patron")) for each in campaigns(texts)] == [1, 1]


def test_a_follower_of_the_first_release_takes_wounds_from_the_fight():
    stored, keys = SCENES["death undone"].values()
    first = {f"morale:{keys['follower']}": record({"name": "Cora", "rules": "bx"})}
    cora = Campaign(migrate(stored | first))[keys["follower"]]
    assert (cora["hit_points"], cora["body"][0]["damage"]) == (10, [[0, 3]])


def test_those_who_were_sent_on_wait_in_the_room():
    campaign, keys = scene("sent to a room")
    room = campaign.room(keys["adventure"], 3)
    assert [(g["id"], g["members"], g.get("damage")) for g in room["groups"]] == [
        (1, "u", [[0, 1]]),
        (2, "", None),
    ]
    assert campaign[keys["follower"]]["place"] == room_key(keys["adventure"], 3)
    assert campaign.label(keys["follower"])["state"] == "serving"
    assert "place" not in campaign.undo(keys["adventure"])[keys["follower"]]


def test_undoing_a_start_unmakes_its_fight():
    campaign, keys = scene("room begun")
    assert campaign[keys["fight"]]["name"] == "1. Porch"
    assert campaign.label(keys["fight"])["place"] == room_key(keys["adventure"], 1)
    campaign.undo(keys["adventure"])
    assert campaign[keys["fight"]] is None
    assert "taken" not in campaign.room(keys["adventure"], 1)["foes"][0]


def test_a_fight_is_the_truth_for_a_room_whose_start_was_undone():
    campaign, keys = scene("start undone")
    room = campaign.room(keys["adventure"], 1)
    assert (f"fight:{room['fight']}", room["foes"][0]["taken"]) == (keys["fight"], True)


def test_a_room_that_joined_a_fight_is_empty_while_that_fight_lasts():
    campaign, keys = scene("room joined another")
    assert campaign.undo(keys["adventure"]).room(keys["adventure"], 2)["foes"][0]["taken"]
    assert "taken" not in campaign.undo(keys["adventure"]).room(keys["adventure"], 2)["foes"][0]
    assert campaign[keys["fight"]] is None


def test_duplicates_are_unhooked():
    campaign, keys = scene("duplicates")
    (fight,), (adventure,) = (set(campaign.keys(kind)) - {keys[kind]} for kind in ("fight", "adventure"))
    assert "room" in campaign[keys["fight"]] and "room" not in campaign[fight]
    assert "fight" not in campaign.room(adventure, 1)
    assert "taken" not in campaign.room(adventure, 1)["foes"][0]
    assert campaign[adventure]["name"].endswith("(copy)")


@pytest.mark.parametrize("emptied", [False, True])
def test_a_room_knows_how_its_deleted_fight_ended(emptied):
    stored, keys = SCENES["ended fight binned"].values()
    texts = migrate({name: text for name, text in stored.items() if not (emptied and "bin/" in name)})
    campaign = Campaign(texts)
    assert campaign.label(f"fight:{campaign.room(keys['adventure'], 2)['fight']}")["state"] == "3 slain"
    assert (f"bin/in/oldbx/{keys['fight']}" in texts) != emptied


def test_a_bin_entry_whose_key_is_live_gets_another():
    text = fixture("siege-save-v2.json")
    texts = migrate({"morale:siege:a": text, "morale:bin/17/siege%3Aa": text})
    live, binned = Campaign(texts).keys("siege")
    assert live == "siege:a"
    assert {key: text for key, text in texts.items() if key[:4] == "bin/"} == {f"bin/in/oldbx/{binned}": "17"}


@pytest.mark.parametrize(
    ("last", "fought", "id"),
    [("cairn", True, "oldcairn"), ("siege", True, "oldadnd1e"), ("", False, "oldbx")],
)
def test_where_a_siege_goes(last, fought, id):
    stored = {"morale:rules": last, "morale:siege:a": fixture("siege-save-v2.json")}
    stored |= {"morale:fight:a": record({"start": {"rules": "adnd1e"}}, 2)} if fought else {}
    assert Campaign(migrate(stored), id).keys("siege") == ["siege:a"]


def test_the_top_of_a_sieges_log():
    facts = [
        ("sortie", [["sent", "2000"], ["lost", "30"], ["drew_blood", "1"]]),
        ("food", [["days", "1"], ["how", "added"]]),
        ("hunger", [["value", "-2"]]),
        ("modifier", [["name", "Plague"], ["value", "-1"], ["side", "both"], ["until", "9"]]),
        ("fact", [["cannon", "attackers"]]),
        ("fact", [["storm", "0"]]),
    ]
    entries = [
        {"day": 1, "id": id, "kind": kind, "values": values} for id, (kind, values) in enumerate(facts)
    ]
    campaign = Campaign(migrate({"morale:siege:a": record({"start": {"entries": entries}}, 2, name="Varn")}))
    assert campaign["siege:a"]["name"] == "Varn"
    assert [line.removesuffix(" (day 1).") for line in campaign.log("siege:a")[0][1]] == [
        "Sortie: lost 30 of 2,000, drew blood",
        "Food: 1 day brought in",
        "Hunger: −2",
        "Plague: −1 for both sides, to day 9",
        "Cannon: attackers only",
        "The storm ends",
    ]


def test_house_rules_and_the_party_go_to_each_campaign():
    texts = migrate(
        SCENES["two games"]["storage"]
        | {
            "morale:house:a": record({"rules": "bx", "values": [["house", "Blessed:+1;Wet:-1"]]}),
            "morale:house:b": record({"rules": "bx", "values": [["house", "wet:-2"]]}),
            "morale:house:c": record({"rules": "cairn", "values": [["house", "Dark:-1"]]}),
            "morale:former.bx": "Blessed:+2",
            "morale:party:a": record({"prisoners_killed": True}),
            "morale:last-party": "5 follower:a",
        }
    )
    found = {key: json.loads(text)["data"] for key, text in texts.items() if key.startswith("campaign:")}
    assert [each["name"] for each in found.values()] == ["B/X", "OSE", "Cairn"]
    house = [{"rules": "bx", "values": [["house", "Blessed:+1;wet:-2"]], "former": ["Blessed:+2"]}]
    assert found["campaign:oldbx"]["house"] == found["campaign:oldbxeditionose"]["house"] == house
    assert [each["party"] for each in campaigns(texts)] == [{"players": 5, "prisoners_killed": True}] * 3


def test_what_cannot_be_migrated_is_kept_untouched():
    stored = {"fight:a": "{", "fight:b": record({}, 9), "dragon:c": record({}), "fight:No Id": "x"}
    texts = migrate(
        {f"morale:{key}": text for key, text in stored.items()} | {"morale:rules": "bx", "a:b:c": ""}
    )
    assert texts == {f"unreadable/{key}": text for key, text in stored.items()}


def spoilt(value, rng):
    if not (value and isinstance(value, dict | list)) or rng.random() < 0.03:
        return rng.choice([None, -1, 0, 3, 10**9, "", "k", "follower:x", [], {}, [0, 0, []], True])
    at = rng.choice([*value] if isinstance(value, dict) else range(len(value)))
    value[at] = spoilt(value[at], rng)
    return value


@pytest.mark.parametrize("seed", range(10))
def test_damage_never_raises_or_breaks_a_chain(seed):
    rng = random.Random(seed)
    for stored in (dict(each["storage"]) for each in SCENES.values()):
        name = rng.choice([name for name, text in stored.items() if text.startswith("{")])
        stored[name] = json.dumps(spoilt(json.loads(stored[name]), rng))
        check_every_step(migrate(stored))


class Database(dict):
    def take(self, found):
        """Gives what was written, having checked that the same again writes nothing."""
        archived = {key.removeprefix("old/"): text for key, text in self.items() if key.startswith("old/")}
        writes = taken_in(archived, found, self.read)
        for key, text in writes.items():
            self.pop(key) if text is None else self.update({key: text})
        assert taken_in(archived, found, self.read) == taken_in(archived | found, found, self.read) == {}
        check_every_step(self)
        return writes

    def read(self, keys):
        return {key: self.get(key) for key in keys}

    def play(self, screen):
        """A step of our own, which changes nothing but the record's `last`."""
        key, log = f"in/oldbx/{screen}", f"in/oldbx/log/{screen}"
        was, id = json.loads(self[key]), f"1{len(self)}"
        self[key], self[log] = json.dumps(was | {"last": id}), self[log].replace("|", f" {id}|")
        step = {
            "says": "Ours.",
            "lines": {screen: ["Now", ["Ours."]]},
            "changes": {screen: [{}, was["last"]]},
        }
        self[f"in/oldbx/step/{id}"] = json.dumps(step)


def written_in(name, kind):
    """An old tab writes the one record that is played in it."""
    key = f"morale:{SCENES[name]['keys'][kind]}"
    return {key: SCENES[name]["storage"][key]}


def taken(name):
    (database := Database()).take(SCENES[name]["storage"])
    return database, SCENES[name]["keys"]


@each_device
def test_the_first_time_is_a_plain_migration(device):
    stored = device["storage"]
    assert Database().take(stored) == migrate(stored) | {f"old/{name}": text for name, text in stored.items()}


@pytest.mark.parametrize("kind", ["siege", "fight"])
def test_what_was_played_only_in_an_old_tab_is_updated_in_place(kind):
    database, keys = taken("before")
    database.play(keys["fight" if kind == "siege" else "siege"])
    for steps, name in enumerate(["played on", "played on again", "before"], 1):
        database.take(written_in(name, kind) | {"morale:rules": "cairn"})
        (campaign,) = campaigns(database)
        assert campaign.keys(kind) == [keys[kind]]
        assert len(campaign.logs[keys[kind]][0]) == steps % 3 + 1


@pytest.mark.parametrize("kind", ["siege", "fight"])
def test_where_both_played_theirs_is_added_beside_ours(kind):
    database, keys = taken("before")
    database.play(keys[kind])
    ours = {key: text for key, text in database.items() if not key.startswith("old/")}
    for steps, name in enumerate(["played on", "played on again"], 2):
        database.take(written_in(name, kind))
        assert ours.items() <= database.items()
        campaign = Campaign(database)
        (copy,) = set(campaign.keys(kind)) - {keys[kind]}
        assert campaign[copy]["name"] == campaign.label(keys[kind])["title"] + " (from an old tab)"
        assert len(campaign.logs[copy][0]) == steps


def test_an_old_tab_does_not_take_a_follower_from_the_fight_that_we_play():
    database, keys = taken("slain in the latest fight")
    database.play(keys["second"])
    database.take(written_in("dead and standing", "first"))
    campaign = Campaign(database)
    assert campaign.keys("fight") == [keys["first"], keys["second"]]
    assert (campaign.label(keys["first"])["heads"], campaign[keys["follower"]]["place"]) == (
        3,
        keys["second"],
    )


def test_damage_from_an_old_tab_removes_nothing():
    database, keys = taken("before")
    name = f"morale:{keys['siege']}"
    assert database.take({name: "{"}) == {f"old/{name}": "{", f"unreadable/{keys['siege']}": "{"}


@each_device
def test_any_record_from_an_old_tab_leaves_every_chain_whole(device):
    """The archive has each screen one step earlier, and we have played on in some."""
    stored, rng = device["storage"], random.Random(len(device["storage"]))
    screens = [key for key, shown in device["shown"].items() if shown.get("undo")]
    earlier = {f"morale:{key}": json.loads(stored[f"morale:{key}"]) for key in screens}
    for each in earlier.values():
        each["data"]["cursor"] -= 1
        del each["data"]["steps"][each["data"]["cursor"] :]
    (database := Database()).take(stored | {name: json.dumps(each) for name, each in earlier.items()})
    for key in rng.sample(screens, 2):
        if f"in/oldbx/{key}" in database and database[f"in/oldbx/log/{key}"].endswith("|"):
            database.play(key)
    rng.shuffle(screens)
    for keys in (screens[:2], screens[2:]):
        database.take({f"morale:{key}": stored[f"morale:{key}"] for key in keys})
    logs = [each.log(screen) for each in campaigns(database) for screen in each.logs]
    assert all(device["shown"][key]["log"] in logs for key in screens)
