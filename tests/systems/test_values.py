"""Each system's figures, against values worked by hand from its rules."""

from fractions import Fraction

import pytest

from gen.model.dungeon import Collapse, Spot
from gen.outputs.sheet.build import make_sheet
from gen.systems.metric import metric
from gen.systems.text import joined, plain
from tests.systems.samples import beast, door, feature, game, halls, lock, room, trap, trip

NORMAL, LARGE, HUGE = room(1, 0, 0, 5, 5), room(2, 0, 0, 8, 8), room(3, 0, 0, 12, 12)
DOORS = [  # difficulty 4, 6, 8 and 10
    door("D", "R1", "R2", (0, 0), state="stuck", material="wood"),
    door("D", "R1", "R2", (0, 0), state="locked", material="stone"),
    door("D", "R1", "R2", (0, 0), state="stuck", material="metal", width_ft=10),
    door("D", "R1", "R2", (0, 0), state="barred", material="metal", width_ft=10),
]


@pytest.mark.parametrize(
    ("name", "notes"),
    [
        ("errant", ["4, breaks in 2 Turns", "6, breaks in 6 Turns", "DV 8", "10, breaks in 12"]),
        ("falchion", ["MGT +0DR", "MGT +2DR", "MGT +4DR", "MGT +6DR"]),
        ("echoes", ["14+, fits Medium", "16+, fits Medium", "18+, fits Large", "20+, fits Large"]),
        ("ose", ["1/2/3/4/5 in 6", "1/1/2/3/4 in 6", "1/1/1/2/3 in 6", "1/1/1/1/2 in 6"]),
        ("carcosa", ["2 in 6†"] * 4),
        (
            "5e",
            [
                "DC 15 Athletics (AC 15, 18 HP)",
                "DC 17 Athletics (AC 17, 18",
                "DC 19",
                "21 Athletics (AC 19, 27 HP)",
            ],
        ),
        ("cairn", ["STR save to force"] * 4),
    ],
)
def test_forcing_doors(name, notes):
    for shut, note in zip(DOORS, notes, strict=True):
        assert note in plain(game(name).door(shut))
    for state in ("free", "sealed"):
        note = plain(game(name).door(door("D", "R1", "R2", (0, 0), state=state, material="stone")))
        assert "orce" not in note and "DC" not in note


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("errant", "Threat 5, HP 35, ATT 2 fists d8, MV 2, ML 9, AL Chaotic, saves on 13"),
        (
            "falchion",
            "HD 5 (5d8, 22 HP), Medium giant, ARM tier 2 (d4), ATK 2 fists d8, MOVE 50 ft",
        ),
        ("echoes", "Large [3], 2.7 m, Size Difference +1; hit dice 5, hit points 22†, armour 15"),
        ("ose", "AC 4 [15], HD 5 (22 hp), Att 2 × fists (d8), THAC0 15 [+4], MV 150' (50'), SV"),
        ("carcosa", "AC 4 [15], HD 5 (22 hp, or roll dC), Att 2 × fists (1dC), THAC0 15 [+4]"),
        ("cairn", "8 HP, 2 Armor, 15 STR, 14 DEX, 13 WIL, fists (d8+d8)"),
        ("5e", "CR 3, AC 15, HP 60, 40 ft; 2 × fists +6 (1d6+4)"),
    ],
)
def test_creatures(name, line):
    assert plain(game(name).creature(beast())).startswith(line)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("errant", "must save DV 3 or drop 1,200 p 10 ft"),
        ("falchion", "must pass a +3DR check or drop 1,200 coins 10 ft"),
        ("echoes", "must roll 13+ or drop 1,200 coins 3 m"),
        ("ose", "must save vs paralysis† or drop 1,200 gp 10 ft"),
        ("carcosa", "must save vs paralysis† or drop 1,200 gp 10 ft"),
        ("5e", "must make a DC 11 Dexterity save or drop 1,200 gp 10 ft"),
        ("cairn", "must make a DEX save or drop 1,200 gp 10 ft"),
    ],
)
def test_saves_coins_and_lengths(name, text):
    assert game(name).localise("must [save] or drop 1,200 coins 10 ft") == text


@pytest.mark.parametrize(
    ("name", "pieces"),
    [
        ("errant", ["10 cu ft", "2 Turns with tools, 10 by hand", "2 diggers", "1,000 cu ft: 7 p"]),
        ("echoes", ["0.27 m³†, fits Medium", "2 turns with tools, 10 by hand", "27 m³: 7 p"]),
    ],
)
def test_digging(name, pieces):
    sizes = {"depth_ft": 10, "width_ft": 10, "height_ft": 10, "crawl_cu_ft": 10, "full_cu_ft": 1000}
    text = plain(game(name).collapse(Collapse(id="C1", area="H1", cells=[(0, 0)], **sizes)))
    assert [piece for piece in pieces if piece not in text] == []


@pytest.mark.parametrize(
    ("name", "tempo", "encounters", "torches"),
    [
        (
            "errant",
            "slow",
            (1, 36),
            (5, 72),
        ),  # the higher of 2d6 is 3 in 5 of 36; a torch is 2 Burn
        ("errant", "normal", (1, 6), (1, 12)),
        ("errant", "quick", (11, 36), (7, 72)),
        ("ose", "normal", (1, 12), (1, 6)),
        ("falchion", "quick", (1, 6), (1, 6)),
        ("carcosa", "normal", (1, 6), (1, 6)),
    ],
)
def test_what_a_turn_brings(name, tempo, encounters, torches):
    risk = game(name).risk(tempo)
    assert (risk.encounters, risk.torches) == (Fraction(*encounters), Fraction(*torches))


def test_errant_pace():
    errant = game("errant")
    table = [
        [plain(errant.room(r, tempo, explored=seen))[-3:] for r in (NORMAL, LARGE, HUGE)]
        for seen in (False, True)
        for tempo in ("slow", "normal", "quick")
    ]
    rows = "1/2 1/3 1/4, 1/1 1/2 1/3, 3/1 3/2 3/3, 4/2 4/3 4/4, 4/1 4/2 4/3, 6/1 6/2 6/3"
    assert table == [row.split() for row in rows.split(", ")]
    assert [errant.map_tag(r) for r in (NORMAL, LARGE, HUGE)] == ["", "large · 1/2", "huge · 1/3"]


def test_errant_traps_and_harvest():
    errant = game("errant")
    assert (
        plain(errant.trap(trap(old=True, meets="behind"))) == "old: fires on 1–3†; meets the rear"
    )
    assert "cannot save" in plain(game("errant", halls(10)).trap(trap(level=10)))
    assert "cannot save" not in plain(game("errant", halls(9)).trap(trap(level=9)))
    assert "DV 2, yields 2" in plain(errant.harvest(beast(active="gall")))
    assert "DV 0, yields 1" in plain(errant.harvest(beast(active="gall", hit_dice=1)))


def test_falchion_searches_and_checks():
    falchion = game("falchion")
    areas = [plain(falchion.room(r)).split(" · ")[-1] for r in (room(1, 0, 0, 2, 2), NORMAL, HUGE)]
    assert areas == ["1 search area", "7 search areas", "36 search areas"]
    assert plain(falchion.lock(lock("L1", "D1"))) == "Lockpick AGI"
    assert plain(falchion.trap(trap())) == "mechanical; AGI +3DR†"
    assert falchion.localise("the GM chooses") == "the Fateweaver chooses"


@pytest.mark.parametrize(
    ("thing", "note"),
    [
        (feature("climb", feet=25, hard=True), "MGT or AGI at Disadvantage; a fall is 2d6"),
        (feature("climb", feet=10), "good holds; a fall is 1d6"),
        (feature("climb", feet=8), "too low for a fall to hurt"),
        (feature("water", feet=8), "half speed; MGT or AGI in tier 3–4 armour"),
        (feature("water", feet=2, hard=True), "rough: MGT or AGI"),
        (feature("water", feet=3), "waded"),
        (feature("device", parts=2, hard=True), "tools and 2 spare-parts rolls; it needs power"),
        (feature("inscription"), "1 in 6, or WIT +6DR"),
    ],
)
def test_falchion_features(thing, note):
    assert note in plain(game("falchion").feature(thing))


@pytest.mark.parametrize(
    ("feet", "size"),
    [
        (3, "Small [1], 0.9 m, Size Difference −1"),
        (4, "Medium [2], 1.2 m, Size Difference 0"),
        (6.5, "Medium [2], 1.95 m"),
        (7, "Large [3], 2.1 m"),
        (13, "Large [3], 3.9 m"),
        (14, "Above Large [4], 4.2 m, Size Difference +2"),
    ],
)
def test_echoes_sizes(feet, size):
    assert plain(game("echoes").creature(beast(length_ft=feet))).startswith(size)


def test_echoes_objects_and_light():
    echoes = game("echoes")

    def tag(prop, squares):
        thing = feature("plain", prop=prop, spots=[Spot(0, 0, 1, squares)])
        return plain(echoes.feature_tag(thing, room(1, 0, 0, height_ft=20))).strip()

    assert tag("chest", 1) == "(Medium [2], SD 0)"
    assert tag("bed", 2) == "(Large [3], SD +1)"
    assert tag("dais", 3) == tag("column", 1) == "(Above Large [4], SD +2)"
    assert tag("water", 3) == ""
    notes = [plain(echoes.room(room(1, 0, 0, light=light))) for light in ("bright", "dim", "dark")]
    assert notes == [
        "Bright (hiding −1d10)",
        "Shadow (sight −1d8)",
        "Darkness (no sight, hiding +1d8)",
    ]
    assert echoes.player_rules().scale == "1 square = 1.5 m"
    assert echoes.map_tag(room(1, 0, 0, 8, 10, light="dim")) == "15 m · Shadow"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("30 × 45 ft, 10 ft high", "9 × 13.5 m, 3 m high"),
        ("10 cu ft of 1,000 cu ft; 1,600 sq ft", "0.27 m³ of 27 m³; 144 m²"),
        ("12 miles, then 1 mile", "19 km, then 1.6 km"),
        ("2d6 × 10 ft away, d6×10 ft, 2d10 ft", "2d6 × 3 m away, d6 × 3 m, 2d10 × 0.3 m"),
        ("10–20 ft, 5 to 10 feet, a 10-foot pole, 20ft.", "3–6 m, 1.5 to 3 m, a 3 m pole, 6 m."),
        ("a 10' pit, 6 inches of water", "a 3 m pit, 15 cm of water"),
        ("C1, 10 ft deep; L3 and 2 keys in 12", "C1, 3 m deep; L3 and 2 keys in 12"),
        ("six feet deep, within a mile, for miles", "1.8 m deep, within 1.6 km, for kilometres"),
        ("a thousand miles; half a mile; a two-mile walk", "1,609 km; 0.8 km; a 3.2 km walk"),
        ("Two pints remain of a gallon", "1 litre remain of 4 litres"),
        ("one foot bare, 'room 10', 3 footprints", "one foot bare, 'room 10', 3 footprints"),
    ],
)
def test_metric(text, wanted):
    assert metric(text) == wanted == metric(wanted)


def test_ose_rooms_and_traps():
    ose = game("ose")
    turns = [plain(ose.room(r)).split(" · ")[-1] for r in (NORMAL, LARGE, HUGE)]
    assert turns == ["1 Turn", "2 Turns", "3 Turns"]
    assert plain(ose.room(LARGE, "quick")).endswith("2/3 Turn")
    assert "noticed at normal speed" in plain(ose.trap(trap()))
    assert "described examination" in plain(ose.trap(trap(scale="treasure")))
    assert "detect magic" in plain(ose.trap(trap(nature="magical")))
    for scale in ("room", "treasure"):
        for nature in ("mechanical", "magical"):
            tags = plain(ose.trap(trap(scale=scale, nature=nature, old=True)))
            assert not any(char.isdigit() for char in tags) and "roll" not in tags


def test_the_dice():
    def faces(name):
        return [(face.low, face.high, face.table) for face in game(name).die().faces]

    assert game("ose").die().every == 2
    assert faces("ose") == [
        (1, 2, "wanderers"),
        (3, 3, "effects"),
        (4, 4, "signs"),
        (5, 8, ""),
        (9, 9, ""),
        (10, 12, ""),
    ]
    assert faces("carcosa")[:2] == [(1, 1, "wanderers"), (2, 2, "complications")]
    assert faces("falchion") == faces("echoes") == [(1, 1, "wanderers"), (2, 6, "")]


def test_trips():
    assert "2 days each way" in trip("falchion", 30)
    # 5 hexes. Hills are 1 below and a swamp 2; a road is 1 above, and so is a mount.
    far = trip("errant", 30)
    assert "Pace 1/2: 10 Travel Turns each way, or 5 mounted." in far and "within 3 days" in far
    assert "Pace 2/3: 8 Travel Turns each way, or 5 mounted" in trip(
        "errant", 30, "swamp", road=True
    )
    assert "DV +2" in trip("errant", 30) and "DV +4" in trip("errant", 30, "mountains")
    assert "DV" not in trip("errant", 30, road=True)
    # 48 km at 3, 5 and 8 km/h.
    for piece in ("16 h, so 2 days", ": 9.6 h.", ": 6 h."):
        assert piece in trip("echoes", 30)
    # 5 hexes at 9 points, at 24 or 12 a day; on a road, 36 or 18.
    assert "45 points. At 24 a day that is 2 days each way, or 4 days" in trip("ose", 30)
    assert "2 days each way, or 3 days" in trip("ose", 30, road=True)
    assert "24 points. At 24 a day that is 1 day" in trip("ose", 24, "plains")
    assert "3 moves, so 2 days" in trip("carcosa", 30)
    assert "6 moves, so 3 days" in trip("carcosa", 25, "swamp")
    assert "Wisdom" in trip("carcosa", 30, hidden=True) and "Wisdom" not in trip("carcosa", 30)


@pytest.mark.parametrize(
    ("feet", "armour", "morale", "line"),
    [
        (2, 11, 2, "(3d4, 7 HP), Tiny giant, ARM none, ATK 2 fists d8, MOVE 50 ft, ML 4†"),
        (
            3,
            12,
            7,
            "(3d6, 10 HP), Small giant, ARM tier 1 (d2), ATK 2 fists d8, MOVE 50 ft, ML 16†",
        ),
        (
            10,
            16,
            12,
            "(3d10, 16 HP), Large giant, ARM tier 3 (d6), ATK 2 fists d8, MOVE 50 ft, ML 28†",
        ),
        (15, 13, 9, "(3d12, 19 HP), Huge giant, ARM tier 1"),
        (20, 19, 9, "(3d20, 31 HP), Colossal giant, ARM tier 3"),
    ],
)
def test_falchion_sizes_armour_and_morale(feet, armour, morale, line):
    creature = beast(hit_dice=3, length_ft=feet, armour_class=armour, morale=morale)
    assert line in plain(game("falchion").creature(creature))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("errant", "6–8 unsure (0)"),
        ("falchion", "9–15 may attack, 16–23 indifferent"),
        ("echoes", "2d6 exceeds their morale"),
        ("ose", "2d6 exceeds their morale"),
        ("carcosa", "2d6 exceeds their morale"),
        ("5e", "There is no morale roll"),
        ("cairn", "6–8 curious, 9–11 kind"),
    ],
)
def test_reaction_is_on_the_page_to_run_from_even_in_a_campaign(name, said):
    sheet = make_sheet(game(name), alone=False)
    assert said in plain(joined(line for block in sheet.procedure for line in block.lines))
    assert said not in plain(joined(line for b in game(name).reference() for line in b.lines))
