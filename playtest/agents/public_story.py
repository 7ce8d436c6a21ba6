"""What everybody at a real table has seen, kept up as the game goes on."""

from itertools import takewhile

from ...domain.events import Event
from ...projections.history import History
from .harm_seen import HarmSeen


class PublicStory:
    """The events that stand, with the notes and pages that everybody was shown between."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.harm = HarmSeen()
        self._last_action = self._read = self._retractions = 0

    @classmethod
    def of(cls, public: History) -> "PublicStory":
        """Only what is new is read, unless some of what was read has been undone or retracted."""
        story = public.index(cls)
        played = [*takewhile(story._last_action.__lt__, public.branch())]
        undone = (public.parent(played[-1]) if played else public.last_action) != story._last_action
        if undone or len(public.retractions) != story._retractions:
            played, story.events, story._read = [*public.branch()], [], 0
        not_play = (it for it in public.records[story._read :] if it.kind == "aside")
        notes = [it.n for it in not_play if any(each.story_beat() == "note" for each in it.events)]
        story.events += [it for n in sorted(played + notes) for it in public.record(n).events]
        story._last_action, story._read = public.last_action, len(public.records)
        story._retractions = len(public.retractions)
        return story
