"""A long campaign for the benchmarks: one scenario, played again and again."""

from pathlib import Path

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


def short_and_long_games(folder, events):
    """For each system, its id and the paths of a game three actions old and of a long one."""
    for scenario in ("reference-fight", "raider-toll", "warehouse-demon", "derelict"):
        short, long = (Path(folder, f"{scenario}-{size}.radlog") for size in ("short", "long"))
        with Session.new(short, scenario=scenario, seed="short") as session:
            session.auto(3)
        long_game(long, events, scenario)
        yield session.rules.id, (short, long)


def a_value(session):
    """Who and what to ask `why` about: the first number on the first sheet."""
    sheet = session.sheets()[0]
    return sheet.name, (sheet.gauges or sheet.sections[0].rows)[0].label
