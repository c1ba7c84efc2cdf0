"""An imported map keeps its own story, keys and contents. Every export here is our own wording."""

import json
import random
from pathlib import Path

import pytest

from gen.content.tables import BUILT_IN
from gen.importers import import_map
from gen.importers.donjon_creatures import read_group
from gen.importers.donjon_traps import read_trap
from gen.importers.donjon_treasure import read_hoard
from gen.importers.watabou_notes import read_note
from gen.model.index import Index
from gen.model.passage import THOROUGH
from gen.requesting import make_request
from gen.store.loading import load
from tests.importers.test_import import damaged, donjon, scribble, watabou
from tests.promises import broken_promises

# Five rooms in a row, with a sixth off the second. The great door is before the last.
ROOMS = {"first": 3, "second": 9, "third": 15, "fourth": 21, "last": 27}
ISLAND = (
    "Netmakers dug this tomb on an island. Only crabs live in it now. The pearl Oss lies within."
)


def vault(title="Quiet Vault", story="", more_doors=(), more_rects=(), **notes):
    rects = [(x - 2, -2, 5, 5, *["ending"] * (name == "last")) for name, x in ROOMS.items()]
    doors = [(0, 0, 3), (6, 0, 1), (12, 0, 2), (18, 0, 1), (24, 0, 5), (9, 3, 1), *more_doors]
    places = {name: (x, 0) for name, x in ROOMS.items()} | {"side": (9, 6)}
    pinned = [
        {"text": text, "pos": dict(zip("xy", places[name], strict=True))}
        for name, text in notes.items()
    ]
    rects += [(7, 4, 5, 5), *more_rects]
    return watabou(rects, doors, title=title, story=story, notes=pinned)


def understood(export, tmp_path, **options):
    path = tmp_path / "map.json"
    path.write_text(json.dumps(export))
    return make_request(BUILT_IN, seed=1, level=1, source=import_map(path), **options)


@pytest.fixture
def keyed(cli):
    """Imports an export by the command, and gives the dungeon, its sheet and what was said."""

    def run(export, *options, seed=1):
        Path("map.json").write_text(json.dumps(export))
        arguments = ["--seed", str(seed), "--out", "out", "--format", "md", "--force", *options]
        done = cli("import", "map.json", *arguments)
        assert done.code == 0, done.err
        dungeon = load(Path("out/dungeon.json"))
        assert 2 not in broken_promises(json.loads(dungeon.to_json()))
        assert len(Index(dungeon).passage.explore(THOROUGH).areas) == len(dungeon.areas)
        return dungeon, Path("out/gm-sheet.md").read_text("utf-8"), done.out

    return run


def room_with(dungeon, words):
    (room,) = (room for room in dungeon.rooms if words in f"{room.notes} {room.description}")
    return room


def lairs(dungeon):
    kinds = Index(dungeon).creatures
    return {kinds[room.encounter.creature].name for room in dungeon.rooms if room.encounter}


@pytest.mark.parametrize(
    ("title", "theme"),
    [
        ("Sepulcher of the Spider Queen", "crypt"),
        ("Ashfang Abbey", "temple"),
        ("Forlorn Citadel of the Undead Priest", "fortress"),
        ("The Witch's Observatory", "laboratory"),
        ("Den of the Iron King", "caves"),
        ("Chambers of the Vampire Lord", "crypt"),
        ("The Deep Pit of Woe", "mine"),
    ],
)
def test_the_titles_noun_gives_the_theme(tmp_path, title, theme):
    assert understood(vault(title), tmp_path).wishes.theme == theme


@pytest.mark.parametrize(
    ("story", "called", "kind"),
    [
        ("These days it is overrun with wolves, who are hungry.", "wolves", "beast"),
        ("It is infested by octopuses.", "octopuses", "beast"),
        ("Lately a huge albino toad has made its lair here.", "the huge albino toad", "beast"),
        ("Recently a pack of wyverns have made its home here.", "wyverns", "beast"),
        ("A gang of kobolds rediscovered it, making it their home.", "kobolds", "faction"),
        ("Now it is controlled by a band of tax collectors.", "tax collectors", "new"),
        (
            "Dwarves built it. It was once held by orcs; now goblins live here.",
            "goblins",
            "faction",
        ),
        ("It is now the lair of a wyvern.", "the wyvern", "beast"),
        ("It was abandoned. The lair of Ux is home to a rare species of moss.", "", None),
        ("It was created by hobgoblins, and destroyed by raiders.", "", None),
        ("The Rat King is long dead, but people are still afraid.", "", None),
        ("It remained empty. It is home to a rare species of moss.", "", None),
    ],
)
def test_only_those_who_live_there_now_are_its_holders(tmp_path, story, called, kind):
    told = understood(vault("Hall of the Rat King", story), tmp_path).map_story
    assert (told.called, told.holders and told.holders.kind) == (called, kind)


@pytest.mark.parametrize(
    ("story", "prize"),
    [
        ("They say that Ulm, a legendary flute, is hidden here.", "the legendary flute Ulm"),
        ("Word is that a legendary skull Vex is still hidden here.", "the legendary skull Vex"),
        ("Untold treasures of gold and gold can be found here.", "the trove of gold"),
        ("The keep is rich with maps and charts and gold.", "the trove of maps, charts and gold"),
        ("It is home to a rare species of moss.", "the crop of rare moss"),
        ("It is home to a valuable species of plant.", "the crop of valuable plants"),
        ("The vault is hidden in a wood.", None),
        ("The Grey Queen is buried here.", None),
    ],
)
def test_the_prize_is_the_storys(tmp_path, story, prize):
    request = understood(vault(story=story), tmp_path)
    assert request.map_story.prize == prize
    assert not prize or (request.wishes.quest, request.wishes.target) == ("recover", prize)


@pytest.mark.parametrize(
    ("title", "story", "region", "terrain", "condition"),
    [
        ("Mountain Keep", "It is situated on a lonely island.", "island", None, None),
        ("Keep of the Sea Witch", "It is situated high in the Ash peaks.", None, "mountains", None),
        ("Swamp Keep", "It was destroyed by a great flood.", None, "swamp", None),
        ("Sunken Keep", "It is overrun with sea snakes.", None, None, "flooded"),
        ("Keep", "It is situated deep in the wasteland.", "wasteland", None, None),
        ("Keep", "For years it remained deserted.", None, None, None),
        ("Keep", "It is situated deep in the dessert.", "desert", None, None),
    ],
)
def test_the_place_is_the_storys(tmp_path, title, story, region, terrain, condition):
    request = understood(vault(title, story), tmp_path)
    wishes = request.wishes
    assert (request.map_story.region, wishes.terrain, wishes.condition) == (
        region,
        terrain,
        condition,
    )


@pytest.mark.parametrize(("seed", "level"), [(1, "1"), (2, "4"), (3, "12")])
def test_the_story_stands_and_gains_no_second(keyed, seed, level):
    dungeon, sheet, said = keyed(vault("Tomb of the Widow", ISLAND), "--level", level, seed=seed)
    story, index = dungeon.story, Index(dungeon)
    assert (dungeon.title, dungeon.theme, story.preface) == ("Tomb of the Widow", "crypt", ISLAND)
    assert (story.builders, story.calamity, story.thread) == ("", "", None)
    assert lairs(dungeon) == {"crab"} and [faction.mute for faction in story.factions] == [True]
    assert index.prize.name == "the pearl Oss" and index.homes[index.prize.id].id == dungeon.goal
    assert story.approach.by_boat and not story.approach.road
    assert "of open sea from" in sheet and "From level" not in sheet
    assert "inhabitants: crabs; prize: the pearl Oss; place: island" in said
    assert not any(key.bearer for key in dungeon.keys)


def test_a_lone_beast_is_in_the_goal_and_is_the_quarry(keyed):
    dungeon, _, _ = keyed(vault(story="Lately a giant venomous newt has made its lair here."))
    index = Index(dungeon)
    (leader,) = (person for person in index.people_in[dungeon.goal] if person.fights)
    beast = index.creatures[leader.creature]
    assert (dungeon.plot.quest, leader.name) == ("slay", "the giant venomous newt")
    assert beast.name == "giant venomous newt" and "[body save]" in beast.special


def test_the_brief_outranks_the_story_without_denying_it(keyed):
    options = ["--title", "Mine", "--theme", "mine", "--foes", "goblins", "--quest", "rescue"]
    dungeon, _, _ = keyed(vault("Tomb of the Widow", ISLAND), *options)
    assert (dungeon.title, dungeon.theme, dungeon.plot.quest) == ("Mine", "mine", "rescue")
    assert "goblins" in dungeon.story.factions[0].name
    assert "the pearl Oss" in [item.name for item in Index(dungeon).areas[dungeon.goal].treasure]
    dungeon, _, _ = keyed(vault("Tomb", ISLAND), "--premise", "a tomb in the mountains")
    assert (dungeon.story.approach.terrain, dungeon.story.approach.by_boat) == ("mountains", False)


@pytest.mark.parametrize("option", [("--foes", "kobolds"), ("--quest", "rescue")])
def test_beasts_who_are_not_the_foes_are_still_there(keyed, option):
    dungeon, sheet, _ = keyed(vault("Tomb", ISLAND), *option)
    assert "crab" not in dungeon.story.factions[0].name
    assert "**Crab" in sheet


FISH = {
    "second": "A fish-shaped key under a mat.",
    "side": "Remains of a monk, a fish-shaped key clutched in his hands.",
    "fourth": "An oak door with two keyholes to the east.",
}


def test_a_door_takes_all_its_named_keys_from_where_the_notes_put_them(keyed, cli):
    dungeon, sheet, _ = keyed(vault(**FISH))
    index = Index(dungeon)
    (lock,) = index.door_lock.values()
    keys = index.keys_to(lock)
    assert lock.keyholes == 2 and index.doors[lock.on].name == "oak door"
    assert {(key.name, key.area, key.where) for key in keys} == {
        ("fish-shaped key", room_with(dungeon, "under a mat").id, "under the mat"),
        ("fish-shaped key", room_with(dungeon, "a monk").id, "in the hands of the remains"),
    }
    side = room_with(dungeon, "a monk")
    assert dungeon.goal in index.passage.explore().areas
    assert dungeon.goal not in index.passage.explore(THOROUGH, avoid=[side.id]).areas
    assert "needs 2 keys together" in sheet and sheet.count("together with K") == 2
    (way,) = (line for line in sheet.splitlines() if "by rooms:" in line)
    assert f" {side.number}," in way.replace("[", "").replace("]", "")
    route = cli("route", "out", "1", str(index.areas[dungeon.goal].number)).out
    assert "needs 2 keys together" in route and "with all of its keys" in " ".join(route.split())


def test_a_key_that_is_lost_by_an_edit_is_warned_of(keyed, cli):
    keyed(vault(**FISH))
    data = json.loads(Path("out/dungeon.json").read_text("utf-8"))
    data["keys"] = [key for key in data["keys"] if key["id"] != "K2"]
    Path("out/dungeon.json").write_text(json.dumps(data))
    assert "fewer keys than its 2 keyholes" in cli("render", "out", "--format", "md").err


@pytest.mark.parametrize(
    "notes",
    [
        {"second": FISH["second"]},
        {"second": FISH["second"], "last": FISH["side"]},
        {"second": "A fish-shaped key locked in a safe.", "side": FISH["side"]},
    ],
    ids=["one is missing", "one lies beyond the door", "one is locked away"],
)
def test_keys_that_cannot_be_had_are_made_good(keyed, notes):
    dungeon, _, _ = keyed(vault(fourth=FISH["fourth"], **notes))
    index = Index(dungeon)
    (lock,) = index.door_lock.values()
    assert [key.name for key in index.keys_to(lock)] == ["fish-shaped key"] * 2
    assert dungeon.goal in index.passage.explore().areas


def test_a_portcullis_is_no_way_round_the_keys(keyed):
    loop = {"more_rects": [(13, 6, 14, 1), (27, 4, 1, 3)], "more_doors": [(12, 6, 4), (27, 3, 2)]}
    dungeon, _, _ = keyed(vault(**loop, **FISH))
    index = Index(dungeon)
    assert dungeon.goal not in index.passage.explore(THOROUGH, avoid=list(index.door_lock)).areas


@pytest.mark.parametrize(
    ("text", "holder", "finds"),
    [
        ("A rotten trunk holds a rope and some gold.", "rotten trunk", ["some gold"]),
        ("A weird, humming orb on an altar.", "altar", ["a weird, humming orb"]),
        ("A dying elf, gems among his belongings.", "dying elf", ["gems"]),
        ("A wall panel conceals a torch and a golden comb.", "wall panel", ["a golden comb"]),
        ("A back entrance into the keep. Candles in a box.", "box", []),
    ],
)
def test_loot_is_read(text, holder, finds):
    note = read_note(text)
    assert (note.has_loot, note.fixture.name, [f.name for f in note.finds]) == (True, holder, finds)


@pytest.mark.parametrize(
    "text",
    [
        "A sign on the wall: WHERE IS A KEY",
        "A fresco depicting a bald elf with a wand in one hand and a symbol of moon in the other.",
        "A mosaic of a crown pattern on the floor.",
        "A statue of an orc, swears when touched.",
        "A great gate to the north.",
    ],
)
def test_scenery_is_no_loot_key_or_person(text):
    note = read_note(text)
    assert not (note.has_loot or note.keys or note.person)


def test_a_prisoners_cage_is_drawn():
    assert read_note("A soldier, locked in a cage.").fixture.prop == "cage"


def test_whoever_wants_something_is_a_person():
    assert read_note("A chandler. Begs for a light.").person.who == "a chandler"
    assert not read_note("A chandelier. Sways in the draught.").person


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_what_a_note_puts_in_a_room_is_not_doubled(keyed, cli, seed):
    notes = {
        "first": "A tall knight, chained to the wall.",
        "second": "A large chest containing a silver ring.",
        "third": "A stone altar, heals a person when the candles on it are lit.",
    }
    dungeon, _, _ = keyed(vault(story="It is held by orcs.", **notes), seed=seed)
    cell, store, shrine = (room_with(dungeon, text) for text in notes.values())
    (knight,) = Index(dungeon).people_in[cell.id]
    assert (knight.who, cell.encounter, cell.scene) == ("the tall knight", None, "")
    assert "freed" in knight.wants and knight.knows and knight.creature
    for room, prop in ((store, "chest"), (shrine, "altar")):
        assert [f.role for f in room.features if f.prop == prop and f.spots] == ["plan"]
    assert store.scene or [item.name for item in store.treasure] == ["a silver ring"]
    assert not any(feature.role == "special" for feature in shrine.features)
    assert cli("reroll", "out", "--room", f"{cell.number},{store.number}").code == 0
    again = load(Path("out/dungeon.json"))
    store = room_with(again, notes["second"])
    assert "a silver ring" in [item.name for item in store.treasure]
    assert "a large chest" in store.description
    assert "A tall knight is chained" in room_with(again, notes["first"]).description


def test_a_reroll_leaves_a_named_key_where_its_note_says(keyed, cli):
    dungeon, _, _ = keyed(vault(**FISH))
    number = room_with(dungeon, "under a mat").number
    assert cli("reroll", "out", "--room", str(number)).code == 0
    assert "under the mat" in [key.where for key in load(Path("out/dungeon.json")).keys]


PIT = "Pit Trap: CR 2; mechanical; location trigger; DC 20 Reflex save; 30 ft. deep (3d6, fall)"
NEWT = (
    "Newt: CR 1; Small animal; HD 2d8; Spd 20 ft.; AC 15; Atk +1 melee (1d4, bite);"
    " Full Atk +1 melee (1d4 plus poison, bite) and +0 melee (1d3, 2 claws); SA Slime; AL N"
)
WARREN = """
    .....................
    .111.222.333.444.555.
    .111T222D333D444D555.
    .111.222.333.444.555.
    ..D...............D..
    ..#..............666.
    ..#..............666.
"""


def warren(illumination):
    door = {"row": 2, "col": 4, "desc": "Trapped Iron Door", "trap": PIT}
    newts = {"monster": ["3 x Newt", "--", NEWT, "Treasure: 50 sp; Ivory Comb (20 gp)"]}
    scenery = "A stone altar sits in the north-east corner of the room, and it smells of newts"
    orcs = {"monster": ["Orc Boss (cr 2, mm 1) and 4 x Orc (cr 1/2, mm 2); hard, 800 xp"]}
    rooms = [
        {"id": 1, "doors": {"east": [door]}},
        {"id": 2, "doors": {"west": [door]}, "contents": {"detail": newts}},
        {"id": 3, "contents": {"detail": {"room_features": scenery}}},
        {"id": 6, "contents": {"detail": orcs}},
    ]
    return donjon(
        WARREN,
        rooms,
        settings={"name": "The Halls of Slime", "level": "3", "n_pc": "5"},
        details={
            "history": "It was created by elves as a tomb.",
            "illumination": illumination,
            "floor": "Sand",
        },
        stairs=[{"row": 6, "col": 2, "dir": "north", "key": "up"}],
        wandering_monsters={"1": "2 x Mud Mephit (cr 1/4, mm 3), lost"},
    )


@pytest.mark.parametrize(
    ("illumination", "rooms", "passages"),
    [
        ("Bright (lamps every 40 ft.)", {"bright"}, {"bright"}),
        ("Average (shadowy in corridors, lamps in most rooms)", {"bright"}, {"dim"}),
        ("Shadowy (glowing moss)", {"dim", "bright"}, {"dim"}),
    ],
)
def test_donjons_light_is_used(keyed, cli, illumination, rooms, passages):
    keyed(warren(illumination))
    assert cli("reroll", "out", "--room", "3").code == 0
    dungeon = load(Path("out/dungeon.json"))
    assert {room.light for room in dungeon.rooms} <= rooms
    assert {area.light for area in dungeon.areas if area.kind == "corridor"} == passages


@pytest.mark.parametrize("seed", [1, 2])
def test_donjons_stock_is_kept_with_figures_and_not_doubled(keyed, seed):
    dungeon, sheet, _ = keyed(warren("Dark"), seed=seed)
    index = Index(dungeon)
    assert (dungeon.level, dungeon.brief.party, dungeon.theme) == (3, 5, "crypt")
    assert {area.floor for area in dungeon.areas} == {"sand"}
    newts, shrine, orcs = (index.room(number) for number in (2, 3, 6))
    ((newt, count),) = index.fighters(newts)
    assert (newt.name, count, newt.hit_dice, newt.armour_class) == ("newt", 3, 2, 15)
    assert [(a.count, a.name, a.damage) for a in newt.attacks] == [
        (1, "bite", "d4"),
        (2, "claws", "d3"),
    ]
    assert [(item.name, item.value) for item in newts.treasure] == [("coin", 5), ("Ivory Comb", 20)]
    assert [(kind.name, n) for kind, n in index.fighters(orcs)] == [("orc", 4), ("orc boss", 1)]
    assert orcs.encounter.faction == dungeon.story.factions[0].id and dungeon.goal != orcs.id
    (pit,) = (
        trap
        for trap in dungeon.traps
        if trap.name == "pit trap" or not index.areas[trap.area].scene
    )
    assert (pit.name, pit.damage, pit.save) == (
        "pit trap",
        "3d6",
        "dodge",
    ) and pit.on in index.doors
    assert "Creatures:" not in sheet and "2 mud mephits, lost" in sheet and "**Mud mephit" in sheet
    (altar,) = (feature for feature in shrine.features if feature.role == "plan")
    xs, ys = zip(*shrine.cells, strict=True)
    assert (altar.spots[0].x + altar.spots[0].width, altar.spots[0].y) == (max(xs) + 1, min(ys))
    assert "It smells of newts." in shrine.description


def test_donjons_figures_are_read():
    trap = read_trap("Dart Trap: DC 10 to find, DC 15 to disable; +5 to hit, 1d10 piercing damage")
    assert (trap.name, trap.damage, trap.save, trap.detail) == ("dart trap", "1d10", "dodge", "")
    assert read_trap('Someone has written "Trap: ahead" here') is None
    finds = read_hoard("2,000 cp, 3 pp, 2 x opal (50 gp), Potion of Mud (common, dmg 1)")
    assert [(f.name, f.coins) for f in finds] == [
        ("coin", 50),
        ("2 × opal", 100),
        ("Potion of Mud", None),
    ]
    creatures, rest = read_group("5 x 1st Level Warrior Goblin; hunting for food")
    assert ([(kind.name, kind.count) for kind in creatures], rest) == (
        [("goblin", 5)],
        "hunting for food",
    )


def test_braces_in_a_map_stay_text(keyed):
    story = "It is held by {sites}. The {havens} lies within."
    dungeon, _, _ = keyed(vault("{keys}", story, second="A key in a {props}."))
    assert (dungeon.title, dungeon.story.preface) == ("{keys}", story)


@pytest.mark.parametrize("make", [scribble, damaged])
def test_any_export_is_keyed_or_refused(cli, make):
    rng, codes = random.Random(5), []
    for _ in range(12):
        Path("map.json").write_text(json.dumps(make(rng)))
        codes.append(cli("import", "map.json", "--out", "out", "--format", "md", "--force").code)
        if codes[-1] == 0:
            dungeon = load(Path("out/dungeon.json"))
            assert len(Index(dungeon).passage.explore(THOROUGH).areas) == len(dungeon.areas)
    assert codes.count(0) > 3
