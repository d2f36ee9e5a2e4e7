"""Casts and `.play` files of any size."""


def named_cast(rows: int) -> str:
    lines = (f"Guest {n:x}q,Visitor,Hall,{1 + n % 50 / 100},{n % 7}\n" for n in range(rows))
    return "name,kind,location,speed,delay\n" + "".join(lines)


def word(number: int) -> str:
    """Digits in a phrase would be read as a value."""
    return "z" + "".join(chr(ord("a") + int(digit)) for digit in str(number))


def methods(count: int) -> str:
    """Goals that each call an earlier one, so that a visitor's calls are never deeper than the count's logarithm."""
    goals = "".join(
        f"""
goal check {word(n)} in <room: Room>

to check {word(n)} in <room> if you are not inside room or your speed > 0.1:
    wait 1 s
    {f"check {word(n // 2)} in room" if n else "go to room"}
"""
        for n in range(count)
    )
    return f"""use building
{goals}
script the round:
    scene working:
        tell every Visitor: check {word(count - 1)} in Hall
        after 1 h -> success
"""


def scenes(count: int) -> str:
    """A chain of scenes, of which each may skip the next."""

    def scene(n: int) -> str:
        return f"part {word(n)}" if n < count else "success"

    chain = "".join(
        f"""
    scene {scene(n)}:
        tell every Visitor: wait 1 s
        after 1 s -> {scene(n + 1)}
        when the number of Visitors v where v is inside Hall > {n + 100} -> {scene(n + 2)}
"""
        for n in range(count)
    )
    return f"use building\n\nscript the round:{chain}"


def situations(count: int) -> str:
    watched = "".join(
        f"""
situation crowding {word(n)} in <room: Room>:
    the number of Persons p where p is inside room > {n % 20}
"""
        for n in range(count)
    )
    return f"""use building
{watched}
script the round:
    scene working:
        tell every Visitor: go to Hall
        after 1 h -> success
"""
