"""A long campaign for the benchmarks: the reference fight, fought again and again."""

from radlog.session import Session


def long_game(path, events):
    """Write a game of at least so many events, its last fight just begun. Returns how many."""
    session = Session.new(None, scenario="reference-fight", seed="long")
    count = sum(len(record.events) for record in session.records())
    while count < events:
        count += len(session.auto().events)
        for name in session.state().named:
            count += len(session.do(f'remove "{name}"').events)
        count += len(session.load("reference-fight").events)
    session.backup(path)
    return count
