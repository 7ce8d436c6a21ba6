"""A long campaign for the benchmarks: the reference fight, fought again and again."""

from radlog.session import Session
from radlog.session.scenario_files import read_scenario


def long_game(events):
    """A game in memory with at least so many events, and its last fight just begun."""
    file = read_scenario("reference-fight")
    session = Session.new(None, scenario=file, seed="long")
    count = sum(len(record.events) for record in session.records())
    while count < events:
        count += len(session.auto().events)
        for name in session.state().named:
            count += len(session.do(f'remove "{name}"').events)
        count += len(session.load("reference-fight").events)
    return session
