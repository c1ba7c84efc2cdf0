"""The sizes past which input is refused. docs/limits.md lists them for users."""

MAX_LEVEL = 20
MIN_ROOMS = 3
MAX_ROOMS = 500
MAX_SEED_CHARS = 200
MAX_DICE = 100
MAX_DIE_SIDES = 1000
