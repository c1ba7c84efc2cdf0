"""Chooses the theme, the plot, its twist, the set pieces, and how many scenes the level has."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count, takewhile
from typing import NamedTuple, get_args

from gen.content.beasts import are_beasts
from gen.content.dealing import Dealer, require
from gen.content.outline import Outline, Part
from gen.content.regions import region_named
from gen.content.rows import Row
from gen.content.script_library import plots, set_pieces
from gen.content.scripts import CORE_SCENES, PlotScript, Scene, Script, SetPiece
from gen.content.tables import Tables
from gen.model.plot import PLOT, Quest
from gen.model.request import Request

# A GM's own rows in these take effect through an open plot. The first two send a party to fetch.
_FETCHING_TABLES = ("goals", "hooks")
_STORY_TABLES = (*_FETCHING_TABLES, "builders", "calamities", "factions")
_OWN_ROWS_AT_LEAST = 0.5  # the chance of an open plot, if she has added rows to any of them
_LEVELS_APART = 10  # levels of a seed that share no set piece
_ONE_PIECE_FROM, _TWO_PIECES_FROM = 13, 21  # rooms
_USUAL_PIECES = 2  # the most that a level of the usual size has
_USUAL_SCENES = 3  # of a set piece
_WITH_SPARES = 5  # the most that a level claims, in case its plan cannot hold the first
_EACH_LIMIT = 3  # times the weight of a set piece, for each limit on where it can be used
_MOST_MISSES = 20  # set pieces that were too big for what was left
_ORDINARY_ROOMS = 3  # the fewest that are no scene, where there are enough
_SCENE_SHARE, _BIG_SCENE_SHARE, _BIG_FROM = 0.4, 0.27, 31


class _Shared(NamedTuple):
    turn: int  # how many levels on is the one whose share it is in
    row: str
    piece: SetPiece


def choose_theme(request: Request, suited: Sequence[str]) -> str:
    """The theme asked for, or else the seed's: its levels go through those that suit in turn."""
    if request.wishes.theme is not None:
        return request.wishes.theme
    order = request.campaign_stream("themes").sample(suited, len(suited))
    return order[(request.level - 1) % len(order)]


def choose_outline(request: Request, tables: Tables, theme: str, rooms: int) -> Outline:
    name, plot = _plot(request, tables, theme)
    pieces = _pieces(request, tables, theme, plot)
    wanted = 2 if rooms >= _TWO_PIECES_FROM else 1 if rooms >= _ONE_PIECE_FROM else 0
    least = math.ceil(rooms * (_BIG_SCENE_SHARE if rooms >= _BIG_FROM else _SCENE_SHARE))
    most = max(CORE_SCENES, rooms - min(_ORDINARY_ROOMS, rooms // 3))
    scenes = plot.scene[:most]
    if request.brief.imported:  # Nothing can be grown onto its plan.
        scenes = list(takewhile(lambda scene: scene.at != "beyond", scenes))
    parts = [_part(request, PLOT, name, plot, scenes)]
    taken, misses = len(scenes), 0
    for row, piece in pieces:
        if len(parts) > wanted and taken >= least:
            break
        if taken + len(piece.scene) <= rooms - _ORDINARY_ROOMS + 1:
            parts.append(_part(request, f"X{len(parts)}", row, piece, piece.scene))
            taken += len(piece.scene)
        elif (misses := misses + 1) > _MOST_MISSES:
            break
    return Outline(plot, parts)


def spare_pieces(
    request: Request, tables: Tables, theme: str, outline: Outline
) -> Callable[[Part], list[Part]]:
    """What may stand in for a set piece. No other of ten levels will use these."""

    @cache
    def spares() -> list[tuple[str, SetPiece]]:
        mine = _claims(request, tables, _WITH_SPARES)[request.level]
        used = {part.row for part in outline.parts}
        suiting = _in_shares(request, tables, theme, outline.plot)
        return [(row, p) for _, row, p in suiting if row in mine and row not in used and not p.way]

    return lambda part: [
        _part(request, part.owner, row, piece, piece.scene)
        for row, piece in spares()
        if len(piece.scene) <= max(len(part.scenes), _USUAL_SCENES)
    ]


def _part(request: Request, owner: str, row: str, script: Script, scenes: list[Scene]) -> Part:
    twist = request.stream("twist", owner).choice(script.twist) if script.twist else None
    return Part(owner, row, script, twist, scenes)


def _plot(request: Request, tables: Tables, theme: str) -> tuple[str, PlotScript]:
    """The seed's own, unless it does not suit what was asked for."""
    wishes, every = request.wishes, list(plots(tables, theme).items())
    own = [name for name in _STORY_TABLES if tables.own_rows(name, theme)]

    def suits(pair: tuple[str, PlotScript]) -> bool:
        return wishes.quest in (None, pair[1].quest) and wishes.tone in (None, pair[1].tone)

    def choose(pool: str, choices: list[tuple[str, PlotScript]]) -> tuple[str, PlotScript]:
        usual = _in_turn(request, pool, choices)
        return usual if suits(usual) else _in_turn(request, pool, list(filter(suits, choices)))

    written = [pair for pair in every if not pair[1].open or pair[1].weight > 1]
    if named := [pair for pair in written if pair[0] == wishes.plot]:
        return named[0]
    is_particular = wishes.foes or wishes.target or wishes.condition or wishes.place
    is_hers = (
        is_particular or request.brief.imported or _uses_own_story(request, tables, theme, own)
    )
    if any(map(suits, written)) and not is_hers:
        return choose(theme, written)
    open_plots = _open_plots(
        request, tables, theme, [pair for pair in every if pair[1].open], suits
    )
    require(open_plots, suits, "open plot of that quest and tone")
    feuds = bool(wishes.rivals) and not any(
        are_beasts(side, tables, theme) for side in (wishes.foes, wishes.rivals)
    )
    fetches = any(name in own for name in _FETCHING_TABLES)
    quests = _quests_that_suit(request, fetches=fetches, feuds=feuds)
    likely = [pair for pair in open_plots if wishes.quest or pair[1].quest in quests]
    return choose("open", likely if any(map(suits, likely)) else open_plots)


def _open_plots(
    request: Request,
    tables: Tables,
    theme: str,
    choices: list[tuple[str, PlotScript]],
    suits: Callable[[tuple[str, PlotScript]], bool],
) -> list[tuple[str, PlotScript]]:
    """Those for beasts if the foes are beasts, and none that the country round about rules out."""
    foes = request.wishes.foes
    region = region_named(request.wishes.region or request.map_story.region, tables)
    for_beasts = [pair for pair in choices if pair[1].beasts]
    all_beasts = are_beasts(request.wishes.chief or foes, tables, theme)
    if all_beasts and are_beasts(foes, tables, theme) and any(map(suits, for_beasts)):
        return for_beasts
    choices = [pair for pair in choices if not pair[1].beasts]
    words = region.rules_out if region else []
    likely = [pair for pair in choices if not any(word in pair[1].truth for word in words)]
    return likely if any(map(suits, likely)) else choices


def _quests_that_suit(request: Request, *, fetches: bool, feuds: bool) -> tuple[Quest, ...]:
    """Where none was asked for."""
    if fetches:
        return ("recover",)
    if feuds:
        return ("settle",)
    # A map's own story would have named any captive or prize, and any scheme of its inhabitants.
    if request.map_story.holders:
        return ("slay",)
    if request.brief.imported:
        return ("slay", "stop")
    # A quarrel would give half of the place to a side that she did not ask for.
    return tuple(quest for quest in get_args(Quest) if quest != "settle" or not request.wishes.foes)


def _uses_own_story(request: Request, tables: Tables, theme: str, own: list[str]) -> bool:
    """Always if she has replaced one of the story's tables, and often if she has added to one."""
    shares = [
        len(tables.own_rows(name, theme)) / len(tables.rows(name, Row, theme)) for name in own
    ]
    return bool(own) and request.stream("open plot").random() < max(_OWN_ROWS_AT_LEAST, *shares)


def _in_turn(
    request: Request, pool: str, choices: list[tuple[str, PlotScript]]
) -> tuple[str, PlotScript]:
    """A seed's levels go through them in an order of its own, unless they have weights."""
    weights = [plot.weight for _, plot in choices]
    if len(set(weights)) > 1:
        return request.stream("plot").choices(choices, weights)[0]
    order = request.campaign_stream("plots", pool).sample(choices, len(choices))
    # Each round starts one farther on, since a seed's themes come round at the same rate.
    rounds, place = divmod(request.level - 1, len(order))
    return order[(place + rounds) % len(order)]


def _pieces(
    request: Request, tables: Tables, theme: str, plot: PlotScript
) -> Iterator[tuple[str, SetPiece]]:
    """This level's own share first, then the other levels', and then round again."""
    suiting = _in_shares(request, tables, theme, plot)
    own = _own_share(suiting)
    yield from own
    others = [(row, piece) for turn, row, piece in suiting if turn]
    if len(own) < _USUAL_PIECES:
        claims = _claims(request, tables)
        mine = claims.pop(request.level)
        # Another level's first piece is likelier to be used than its second.
        needed = {row: _USUAL_PIECES - n for rows in claims.values() for n, row in enumerate(rows)}
        others.sort(key=lambda pair: (pair[0] not in mine, needed.get(pair[0], 0)))
    yield from others
    again = [(row, piece) for _, row, piece in suiting if not piece.faction]
    for _ in count() if again else ():
        yield from again


def _own_share(suiting: list[_Shared]) -> list[tuple[str, SetPiece]]:
    return [(row, piece) for turn, row, piece in suiting if not turn]


def _claims(request: Request, tables: Tables, most: int = _USUAL_PIECES) -> dict[int, list[str]]:
    """The pieces of each of ten levels with this brief, by level.

    One whose plot refuses most of its share borrows what the others will not use.
    """
    first = request.level - (request.level - 1) % _LEVELS_APART
    choices, claims = {}, {}
    for level in range(first, first + _LEVELS_APART):
        other = replace(request, level=level)
        theme = choose_theme(other, tables.themes())
        suiting = _in_shares(other, tables, theme, _plot(other, tables, theme)[1])
        choices[level] = [row for _, row, _ in suiting]
        claims[level] = [row for row, _ in _own_share(suiting)[:_USUAL_PIECES]]
    for wanted in range(1, most + 1):
        for level in sorted(claims, key=lambda level: len(choices[level])):
            if len(claims[level]) < wanted:
                taken = {row for rows in claims.values() for row in rows}
                claims[level] += [row for row in choices[level] if row not in taken][:1]
    return claims


def _in_shares(request: Request, tables: Tables, theme: str, plot: PlotScript) -> list[_Shared]:
    """The set pieces that suit the level, in the order of their shares."""
    dealer = Dealer(tables, theme)
    every = sorted(set_pieces(tables, theme).items(), key=lambda pair: pair[0])
    campaign = request.campaign_stream("set pieces")
    campaign.shuffle(every)
    # Like pieces go to different shares.
    every.sort(key=lambda pair: (pair[1].tone, bool(pair[1].way), sorted(pair[1].assumes)))
    mine = request.level + campaign.randrange(_LEVELS_APART)  # or a level has like ones in any seed
    suiting = [
        # One that a GM has given a weight is in every level's share.
        _Shared(0 if piece.weight > 1 else (n - mine) % _LEVELS_APART, row, piece)
        for n, (row, piece) in enumerate(every)
        if piece.tone in ("any", plot.tone)
        and dealer.suits(piece)
        and plot.allows(piece.assumes)
        and not (request.brief.imported and piece.way)
    ]
    rng = request.stream("set pieces")
    suiting.sort(key=lambda each: (each.turn, rng.expovariate(_favour(each.piece))))
    if suiting:  # The second is of another pattern than the first, if this level's share has one.
        first = suiting[0].piece.pattern
        suiting[1:] = sorted(suiting[1:], key=lambda each: (each.turn, each.piece.pattern == first))
    return suiting


def _favour(piece: SetPiece) -> float:
    """One that few levels suit makes up for it where it can. A tone or a theme counts twice."""
    limits = len(set(piece.assumes)) + 2 * (piece.tone != "any") + 2 * bool(piece.themes)
    return float(piece.weight * _EACH_LIMIT**limits)
