"""A siege that kept only where each unit stood, given the moves that lead there."""

from typing import Any

from morale.store.migrations.version1.siege.stores import THIRST_CHECKS, THIRST_COLLAPSE, dry_days


def adopted(state: Any) -> Any:
    """From JSON to JSON. One that has `began` already keeps moves, and comes back as it is.

    Raises ValueError where what it reads is damaged.
    """
    try:
        return state if state.get("began") is not None else _with_moves(state)
    except (AttributeError, LookupError, TypeError):
        raise ValueError("not a siege") from None


def _with_moves(siege: Any) -> Any:
    waters = tuple(
        (entry["day"], tuple(map(tuple, entry.get("values", ()))))
        for entry in siege.get("entries", ())
        if entry["kind"] == "water"
    )
    answers = [{"day": day, "what": "stood", "dry": nth} for day, nth in dry_days(waters, *THIRST_CHECKS)]
    units = [_unit(unit, answers, siege.get("collapsed", [])) for unit in siege.get("units", ())]
    kept = {key: item for key, item in siege.items() if key != "collapsed"}
    return kept | ({"units": units} if units else {}) | {"began": 0}


def _unit(unit: Any, answers: list[dict[str, Any]], collapsed: list[int]) -> Any:
    """`answers` has a move for each thirst check of the siege, and `collapsed` the days on which thirst shook it."""
    order, last, parched = unit.get("order", "good"), unit.get("last"), unit.get("parched")
    moves = []
    if unit["side"] == "defender":
        answered = unit.get("answered", -1)
        moves = [move for move in answers if move["day"] <= answered]
    if last and last["rally"] and last["held"] and order == "shaken" and parched is None:
        moves.append({"day": last["day"], "what": "routed"})
    if parched is not None:
        moves.append({"day": parched - THIRST_COLLAPSE, "what": "good"})
    elif last or collapsed or order != "good":
        moves.append({"day": max([last["day"] if last else 0, *collapsed]), "what": order})
    kept = {key: item for key, item in unit.items() if key not in ("answered", "parched", "moves")}
    return kept | ({"moves": moves} if moves else {})
