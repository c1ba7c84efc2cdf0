"""What the players' view is told, and what it never is."""

import json
import re

import pytest

from tests.batch import ready_made


def all_that_they_get(table):
    seen = table.client.get("/players/state").text
    names = re.findall(r"\w{20}\.\w+", seen)
    pictures = [table.client.get(f"/players/pictures/{name}") for name in names]
    assert all(picture.status_code == 200 for picture in pictures)
    return table.client.get("/players/").text, seen, [picture.data for picture in pictures]


def test_dungeons_that_differ_in_all_that_is_hidden_look_the_same_to_the_byte(
    table, dungeon, lock, rewrite
):
    first = dungeon.rooms[0]
    table.record(explored=[first.id])
    table.send("lock", of=lock.id)
    table.send("key", of=dungeon.keys[0].id)
    before = all_that_they_get(table)
    assert len(before[2]) == 3

    for area in dungeon.areas:
        area.name, area.description, area.notes, area.sentences = "Other", "Other.", "Other.", []
        if area is not first:
            area.dressing, area.rough, area.outline = [], not area.rough, []
            for feature in area.features:
                feature.spots = []
        if area.encounter:
            area.encounter.count += 1
        for treasure in area.treasure:
            treasure.value += 1
    for door in dungeon.doors:
        if door.state == "free" and door.kind == "door":
            door.state = "stuck"
    for clue in dungeon.clues:
        clue.text = "Other."
    for trap in dungeon.traps:
        trap.area, trap.on = first.id, ""
    for other in dungeon.locks[1:]:
        other.modifier = "Secured"
    rewrite(dungeon)
    table.record(note="They must never know.", turn=5)
    assert all_that_they_get(table) == before

    table.record(explored=[dungeon.rooms[1].id])
    assert all_that_they_get(table)[2] != before[2]


def test_a_secret_door_is_wall_until_it_is_found(table, rewrite):
    levels = (ready_made(seed=seed, level=2, rooms=10) for seed in range(20))
    dungeon = next(level for level in levels if any(d.kind == "secret" for d in level.doors))
    rewrite(dungeon)
    secret = next(door for door in dungeon.doors if door.kind == "secret")
    table.record(explored=[secret.between[0]])
    hidden = table.seen()["map"]
    table.record(opened=[secret.id])
    assert table.seen()["map"]["picture"] != hidden["picture"]

    (table.folder / "play.json").unlink()
    dungeon.doors.remove(secret)
    dungeon.clues = [clue for clue in dungeon.clues if clue.about != secret.id]
    rewrite(dungeon)
    table.record(explored=[secret.between[0]])
    assert table.seen()["map"] == hidden


def test_nothing_tells_of_the_pattern_before_a_move_is_made(table, dungeon, lock, rewrite):
    def told():
        table.send("lock", of=lock.id)
        return table.seen()["lock"] | {"id": ""}

    before = told()
    lock.pattern = dungeon.lock_book[lock.type] = ("turn", "twist", "tap")
    rewrite(dungeon)
    assert "lock" not in table.seen()  # It is no longer the lock that she sent.
    assert told() == before


def test_what_is_taken_back_can_no_longer_be_fetched(table, dungeon):
    (sending,) = table.send("key", of=dungeon.keys[0].id).json["sent"]
    (card,) = table.seen()["cards"]
    assert card["title"].lower() == dungeon.keys[0].name.lower()
    table.post("take-back", id=sending["id"])
    assert table.seen()["cards"] == []
    assert table.client.get(f"/players/pictures/{card['picture']}").status_code == 404


def test_a_broken_file_leaves_their_view_as_it_was_and_is_never_quoted(table, lock):
    table.send("lock", of=lock.id)
    seen = table.seen()
    (table.folder / "dungeon.json").write_text('{"areas": "the butler did it"')
    assert table.seen() == seen
    move = {"id": seen["lock"]["id"], "moves": 0, "action": "tap"}
    answer = table.client.post("/players/pick", json=move)
    assert (answer.status_code, answer.text) == (400, "Ask the GM.")


def saved(table):
    return json.loads((table.folder / "play.json").read_text("utf-8"))


def test_the_server_opens_a_lock_and_a_second_press_at_once_does_nothing(table, lock):
    table.send("lock", of=lock.id)
    fresh = table.seen()["lock"]
    assert table.pick("twist", fresh) == table.pick("turn", fresh)
    table.pick("tap")
    assert table.pick("turn")["report"]["condition"] == "open"
    assert saved(table)["entries"] == [{"opened": [lock.id]}]


def test_a_jam_costs_one_turn_and_sending_the_lock_again_does_not_mend_it(table, lock):
    table.record(turn=4)
    table.send("lock", of=lock.id)
    assert table.pick("tap")["report"]["condition"] == "stiff"
    table.pick("tap")
    table.send("lock", of=lock.id)
    table.pick("twist")
    report = table.pick("give up")["report"]
    assert report["condition"] == "jammed"
    assert [1 <= move["damage"] <= 4 for move in report["moves"]] == [True, True]
    assert saved(table)["entries"] == [{"turn": 4}, {"jammed": [lock.id], "turn": 5}]


def test_giving_up_costs_one_turn_and_ends_the_try(table, lock):
    table.send("lock", of=lock.id)
    for action in ("give up", "give up", "twist"):
        assert table.pick(action)["report"]["moves"] == []
    assert saved(table)["entries"] == [{"turn": 1}]


@pytest.mark.parametrize(
    ("what", "fault"),
    [
        ({"kind": "note", "text": " "}, "empty"),
        ({"kind": "note", "text": "x" * 20_001}, "too long"),
        ({"kind": "key", "of": "K99"}, "no such key"),
    ],
)
def test_what_cannot_be_sent_is_refused(table, what, fault):
    assert fault in table.send(**what).json["error"]
    assert not (table.folder / "play.json").exists()


def test_a_page_of_an_older_dungeon_can_neither_send_its_keys_nor_restock(table, dungeon, rewrite):
    table.record(explored=[dungeon.rooms[0].id])
    version, dungeon.title = table.state()["dungeon"], "Another"
    rewrite(dungeon)
    assert table.post("send", kind="key", of=dungeon.keys[0].id, version=version).status_code == 409
    assert table.post("restock", days=7, version=version).status_code == 409
