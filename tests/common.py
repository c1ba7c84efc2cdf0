"""What several test files need, written out apart from the code under test."""

THEMES = ["crypt", "mine", "temple", "fortress", "laboratory", "caves"]
TYPES = "Strange Adamantine Mythril Diamond Dwarven Elvish Steel Iron Brass Copper Tin Crude"


def block(left, top, width, height):
    return [(x, y) for x in range(left, left + width) for y in range(top, top + height)]
