"""A creature as the fixtures of pastes describe it."""


def member(creature, key):
    value = getattr(creature, key)
    return {"hit_dice": value and str(value), "hit_points": key == "hit_points" and list(value)}.get(
        key, value
    )
