"""One die, with its rerolls and explosions, and the counting of successes."""

from msgspec import Struct

from .contract import Draw

_MARKS = {1: "*", 0: "", -1: "f"}
_FUDGE = {1: "+", 0: "0", -1: "-"}


class Scoring(Struct, frozen=True):
    """Scores a value as one success, one failure or neither."""

    success: range
    failure: range = range(0)

    def score(self, value: int) -> int:
        return (value in self.success) - (value in self.failure)

    def marked(self, value: int, working: str) -> tuple[int, str]:
        score = self.score(value)
        return score, working + _MARKS[score]


class Die(Struct, frozen=True):
    sides: int
    rerolled: range = range(0)
    once: bool = False
    explodes: range = range(0)
    fudge: bool = False
    """Thrown as a d3, whose faces are minus, blank and plus."""
    count: Scoring | None = None
    """Set where each face of an explosion is judged as a die of its own."""

    def throw(self, draw: Draw) -> tuple[int, str]:
        total, working = 0, ""
        while True:
            face = draw(self.sides)
            while face in self.rerolled:
                working += f"{face}->"
                face = draw(self.sides)
                if self.once:
                    break
            value = self.value(face)
            total += value
            working += (
                _FUDGE[value] if self.fudge else f"{face}{_MARKS[value] if self.count else ''}"
            )
            if face not in self.explodes:
                return total, working
            working += "+"

    def value(self, face: int) -> int:
        if self.count:
            return self.count.score(face)
        return face - 2 if self.fudge else face

    def ways(self, face: int) -> int:
        """The relative weight of `face` once rerolls are settled."""
        stands = face not in self.rerolled
        return stands * self.sides + len(self.rerolled) if self.once else int(stands)

    @property
    def all_ways(self) -> int:
        return self.sides**2 if self.once else self.sides - len(self.rerolled)

    @property
    def exploding_ways(self) -> int:
        return sum(map(self.ways, self.explodes))

    @property
    def faces(self) -> range:
        """From the lowest face that can stand to the highest."""
        low, high = 1, self.sides
        if not self.once and low in self.rerolled:
            low = self.rerolled.stop
        elif not self.once and high in self.rerolled:
            high = self.rerolled.start - 1
        return range(low, high + 1)

    def worth(self, faces: range) -> tuple[int, int]:
        """The least and the most that any of these faces adds."""
        if not faces:
            return 0, 0
        values = [*map(self.value, faces if self.count else (faces[0], faces[-1]))]
        return min(values), max(values)
