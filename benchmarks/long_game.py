"""A long campaign for the benchmarks: one scenario, played again and again."""

from radlog.session import Session


def long_game(path, events, scenario="reference-fight"):
    """Write a game of at least so many events, its last fight just begun. Returns how many."""
    session = Session.new(None, scenario=scenario, seed="long")
    count = sum(len(record.events) for record in session.records())
    while count < events:
        count += len(session.auto().events)
        for name in session.state().named:
            count += len(session.do(f'remove "{name}"').events)
        count += len(session.load(scenario).events)
    session.backup(path)
    return count
