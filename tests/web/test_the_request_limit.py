import asyncio
from concurrent.futures import ThreadPoolExecutor

from core_kit import fight

from radlog.interfaces.web.addresses import Address
from radlog.interfaces.web.request_limit import RequestLimit


class Visitors:
    """Requests put straight to the limit, on a clock that stands still until it is moved."""

    def __init__(self, public):
        async def app(scope, receive, send):
            self.admitted += 1

        self.now = 0
        address = Address(("127.0.0.1",), 8420, True, public)
        self.limit = RequestLimit(app, fight(), address, lambda: self.now)

    def admitted_of(self, many, peer="127.0.0.1", forwarded=""):
        async def ignore(message):
            pass

        async def knock():
            headers = [(b"x-forwarded-for", forwarded.encode())] * bool(forwarded)
            for _ in range(many):
                scope = {"type": "http", "client": (peer, 1), "headers": headers}
                await self.limit(scope, None, ignore)

        self.admitted = 0
        with ThreadPoolExecutor() as thread:  # The browser's event loop may be running in this one.
            thread.submit(asyncio.run, knock()).result()
        return self.admitted


def test_an_address_gets_600_at_once_then_10_a_second_and_all_get_five_times_that():
    visitors = Visitors("https://game.test")
    assert visitors.admitted_of(700, forwarded="192.0.2.1") == 600
    assert visitors.admitted_of(1, forwarded="192.0.2.9, 192.0.2.1") == 0
    others = [visitors.admitted_of(600, forwarded=f"192.0.2.{n}") for n in range(2, 7)]
    assert others == [600, 600, 600, 600, 0]
    assert visitors.admitted_of(1) == 1
    visitors.now += 2
    assert visitors.admitted_of(100, forwarded="192.0.2.1") == 20


def test_with_no_proxy_only_other_machines_are_limited_and_their_claims_count_for_nothing():
    visitors = Visitors("")
    assert visitors.admitted_of(700) == 700
    assert visitors.admitted_of(700, peer="192.0.2.1") == 600
    assert visitors.admitted_of(1, peer="192.0.2.1", forwarded="192.0.2.2") == 0
