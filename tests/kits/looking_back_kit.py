"""A short campaign with known dice and known dates."""

from datetime import datetime, timedelta

from kit import play

from radlog.session import Session


class Calendar:
    """A clock in local time that moves on a minute with each command."""

    def __init__(self, now):
        self.go_to(now)

    def go_to(self, now):
        self.now = datetime.fromisoformat(now) - timedelta(minutes=1)

    def __call__(self):
        self.now += timedelta(minutes=1)
        return int(self.now.timestamp() * 1000)


def campaign(path=None):
    """Two evenings. In the first Ada fells two thugs, and in the second Dee is away."""
    clock = Calendar("2027-01-05 12:00")
    session = Session.new(path, scenario="reference-fight", seed="past", clock=clock)
    clock.go_to("2027-01-08 19:00")
    play(session, "end", "remove Thug 3", "remove Thug 4", "set Thug 1 hp 3", "set Thug 2 hp 3")
    play(session, "chapter The toll bridge", "note The slavers want a toll.")
    play(session, ("start called Brawl", 1, 1, 1, 1))
    # Each attack has the d20 that hits, and then its damage.
    play(session, ("Ada attack Thug 1", 5, 6), ("Brick attack Thug 2", 5, 1), "Cole pass")
    play(session, ("Dee attack Thug 2", 5, 4), "secret note The café is a trap.", "end sitting")
    clock.go_to("2027-01-15 23:50")
    play(session, "away Dee", "rename Ada Ada the Bold", "chapter Into the mine", "add Rat hd 1")
    play(session, "set Rat hp 2", ("start", 1, 1, 1), ("attack Rat", 5, 5), "note Found the way.")
    return play(session, "Brick test STR", "Cole test STR", "Cole test DEX", "back Dee")


def texts(entries):
    return [sentence.text for entry in entries for sentence in entry.sentences]
