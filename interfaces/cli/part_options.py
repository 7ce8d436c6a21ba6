"""The options that narrow a command to a chapter or a span of real time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from ...domain.refusal import NotUnderstood
from ...projections.parts import Which

_CHAPTER = "As `radlog chapters` lists it: sitting 2, last encounter, or words of a title."
ChapterWords = Annotated[str, Parameter(name="CHAPTER", help=_CHAPTER)]


@Parameter(name="*", group="Part of the game", show_default=False)
@dataclass(frozen=True)
class PartOptions:
    chapter: Annotated[str | None, Parameter(help=_CHAPTER)] = None
    sitting: Annotated[int | None, Parameter(help="Only this sitting.")] = None
    since: Annotated[
        str | None, Parameter(help='From then on: 2027-01-08, "2027-01-08 19:30" or yesterday.')
    ] = None
    until: Annotated[str | None, Parameter(help="Up to the end of that day or minute.")] = None

    def which(self, words: Sequence[str] = ()) -> Which:
        """A chapter can also be named by the words after the game."""
        if words and self.chapter is not None:
            raise NotUnderstood("Name one chapter. Put a title of several words in quotes.")
        chapter = " ".join(words) if words else self.chapter
        return Which(chapter=chapter, sitting=self.sitting, since=self.since, until=self.until)


WHOLE = PartOptions()
