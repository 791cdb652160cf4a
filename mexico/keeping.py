"""Which die may be left lying while the other is thrown again. `keep` is that house rule."""

from functools import cache

from .roll import THE_31, Roll

LOW = 1, 2


@cache
def keepable(keep: str, dice: Roll, kept: int | None) -> tuple[int, ...]:
    """The faces that may stay after that throw, in which `kept` stayed already."""
    return tuple(f for f in sorted({*dice.dice}) if forbidden(keep, dice, kept, f) is None)


def forbidden(keep: str, dice: Roll, kept: int | None, face: int) -> str | None:
    """The code of the rule against keeping that face after that throw, if there is one."""
    if keep == "none":
        return "keep_none"
    if face not in dice.dice:
        return "keep_face"
    if keep == "low" and face not in LOW:
        return "keep_low"
    if dice == THE_31:
        return "keep_31"
    return "keep_twice" if face == kept and not dice.is_double else None
