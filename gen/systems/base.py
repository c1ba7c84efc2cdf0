"""The protocol of a rule system, with the house rulings for whatever a game leaves unsaid."""

import re
from fractions import Fraction
from typing import ClassVar

from gen.model.dungeon import Approach, Area, Collapse, Creature, Door, Feature, Lock, Trap
from gen.model.index import Index
from gen.model.words import counted
from gen.resources import wording
from gen.systems.neutral import days, digging, is_shut_fast
from gen.systems.notes import Block, Die, Face, PlayerRules, Risk, Tempo, Track
from gen.systems.text import Text, Wording, joined, mixed, plain

_COINS = re.compile(r"(?<=\d) coins?\b'?")
_MILES_A_DAY = 18
_NAMES = ("title", "source", "referee", "turn")


class System:
    """One game's view of one dungeon.

    A subclass in gen/systems/games/NAME.py overrides what its game computes differently, and
    templates/systems/NAME.toml overrides the phrases of templates/systems/house.toml.
    """

    name: ClassVar[str]
    tempos: ClassVar[tuple[Tempo, ...]] = ("normal",)  # any other goes at normal speed

    def __init__(self, index: Index) -> None:
        self.index, self.level = index, index.dungeon.level
        files = [f"systems/{self.name}", "systems/house", "sheet", "route"]
        self.words = words = Wording([wording(file) for file in files], self.localise)
        self._coins = " " + words.raw("coins")
        self._save = words.raw("save").format(**self.figures())
        words.always.update(self.figures(), save=self._save)
        words.always.update({name: words.raw(name) for name in _NAMES})

    def figures(self) -> dict[str, object]:
        """Numbers that hold for the whole level, as slots that every phrase may use."""
        return {"level": self.level}

    def localise(self, text: str) -> str:
        """Neutral text in this game's units and terms. Doing it twice changes nothing."""
        text = text.replace("[save]", self._save) if "[" in text else text
        return _COINS.sub(self._coins, text)

    def turns(self, number: int | Fraction) -> str:
        turn = self.words.raw("turn")
        if number.denominator == 1:
            return counted(int(number), turn)
        return f"{mixed(Fraction(number))} {turn}{'s' * (number > 1)}"

    # Notes beside the things in the key.

    def room(self, room: Area, tempo: Tempo = "normal", *, explored: bool = False) -> Text:
        """The end of a room's heading: its size class, its light and what it costs to cross."""
        return self.words("room", size=room.size, light=room.light)

    def map_tag(self, room: Area) -> str:
        """The words under a room's number on the map; none for an ordinary room."""
        return "" if room.size == "normal" else str(room.size)

    def door(self, door: Door) -> Text:
        """How to get through it; nothing if there is nothing to say."""
        return self.words("force") if is_shut_fast(door) else ()

    def lock(self, lock: Lock) -> Text:
        """The game's own check, which comes before the pattern."""
        return self.words("pick")

    def trap(self, trap: Trap) -> Text:
        """Its tags: how it is found, whom it meets."""
        old = self.words("old_trap") if trap.old else ()
        return joined([self.words.fill("{nature}", nature=trap.nature), old], "; ")

    def collapse(self, collapse: Collapse) -> Text:
        dig = digging(collapse)
        return self.words(
            "dig",
            crawl=collapse.crawl_cu_ft,
            tools=self.turns(dig.tools),
            hands=dig.hands,
            diggers=counted(dig.diggers, "digger fits", "diggers fit"),
            full=collapse.full_cu_ft,
            days=counted(dig.days, "person-day"),
        )

    def creature(self, creature: Creature) -> Text:
        return self.words("creature", **self.creature_slots(creature))

    def creature_slots(self, creature: Creature) -> dict[str, object]:
        attacks = [
            f"{attack.count} " * (attack.count > 1) + f"{attack.name} {attack.damage}"
            for attack in creature.attacks
        ]
        return {
            "hit_dice": creature.hit_dice,
            "armour": creature.armour_class,
            "attacks": ", ".join(attacks) or self.words.raw("no_attack"),
            "morale": creature.morale,
            "speed": creature.speed_ft,
            "length": f"{creature.length_ft:g}",
        }

    def harvest(self, creature: Creature) -> Text:
        parts = "; ".join(filter(None, [creature.inert, creature.active]))
        return self.words("harvest", parts=parts) if parts else ()

    def feature_tag(self, feature: Feature, room: Area) -> Text:
        """What follows its name, for the {tag} of a game's own entry.feature and entry.locked."""
        return ()

    def feature(self, feature: Feature) -> Text:
        """The rule for water, a climb, a plant, a device or an inscription."""
        if feature.kind == "plain" or (feature.kind in ("water", "climb") and not feature.feet):
            return ()
        phrase = f"feature.{feature.kind}" + "_hard" * feature.hard
        return self.words(phrase, **self.feature_slots(feature))

    def feature_slots(self, feature: Feature) -> dict[str, object]:
        parts = counted(max(1, feature.parts), self.words.raw("feature.part"))
        return {"feet": feature.feet, "parts": parts}

    # Time.

    def travel(self, area: Area, feet: int, tempo: Tempo, *, explored: bool) -> Fraction:
        """Turns to enter the area, after a walk of that many feet from the last one."""
        return Fraction(area.kind == "room")

    def risk(self, tempo: Tempo) -> Risk:
        return Risk(encounters=Fraction(1, 6), torches=Fraction(1, 6))

    def die(self) -> Die:
        die = self.words.raw("die")
        faces = [
            Face(face["from"], face["to"], self.words.fill(face["text"]), face.get("table", ""))
            for face in die["faces"]
        ]
        return Die(die["name"], faces, die.get("every", 1))

    def extra_dice(self, tempo: Tempo) -> int:
        """Dice added to the die: keep the highest if positive, and the lowest if negative."""
        return 0

    # Whole blocks.

    def trip(self, approach: Approach) -> list[Text]:
        """The way from the haven, in the game's travel rules."""
        return self.words.lines("trip", days=days(approach.miles, _MILES_A_DAY), rate=_MILES_A_DAY)

    def run_page(self) -> list[Block]:
        """The procedure and tables to have in sight during play, besides the die."""
        return self.blocks("procedure")

    def reference(self) -> list[Block]:
        return self.blocks("reference")

    def blocks(self, phrase: str, /, **slots: object) -> list[Block]:
        """Blocks from the wording: each is written in place, or names a shared one with `use`."""
        words, blocks = self.words, []
        for block in words.raw(phrase):
            block = words.raw(f"blocks.{block['use']}") if "use" in block else block
            lines, head, after = (
                [words.fill(text, **slots) for text in block.get(part, [])]
                for part in ("lines", "head", "after")
            )
            rows = [[words.fill(text, **slots) for text in row] for row in block.get("rows", [])]
            blocks.append(Block(block["title"], lines, head, rows, after))
        return blocks

    def player_rules(self) -> PlayerRules:
        words = self.words

        def strings(phrase: str) -> tuple[str, ...]:
            return tuple(map(plain, words.lines(phrase)))

        return PlayerRules(
            credit=words.string("credit"),
            referee=words.raw("referee"),
            scale=words.string("scale"),
            turn=words.raw("turn"),
            turn_rules=strings("players.turn"),
            lights=tuple(Track(t["label"], t["boxes"]) for t in words.raw("lights")),
            picking_rules=strings("players.pick") + strings("players.picking"),
        )
