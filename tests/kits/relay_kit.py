"""A relay on loopback in front of the tests' own server, which can be told to fail."""

import select
import socket
from contextlib import ExitStack, suppress
from threading import Thread
from time import sleep


class Relay:
    def __init__(self, port):
        self._server, self._listener = ("127.0.0.1", port), socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.silent_from = None
        """Once a client sends these bytes, every line stays open and nothing comes back."""
        self.stalled = False
        """Nothing passes and nothing is lost, until it is set back."""
        self.losing_replies = False
        """Requests arrive, and the line drops as the answer comes."""
        self.silent = self._stopped = False
        self._thread = Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopped = True
        self._thread.join()

    def _run(self):
        other_end, servers = {}, set()
        with self._listener, ExitStack() as sockets:
            while not self._stopped:
                for ready in select.select([self._listener, *other_end], [], [], 0.02)[0]:
                    if self.stalled:
                        sleep(0.02)
                    elif ready is self._listener:
                        client = sockets.enter_context(ready.accept()[0])
                        server = sockets.enter_context(socket.create_connection(self._server))
                        other_end |= {client: server, server: client}
                        servers.add(server)
                    elif self.losing_replies and ready in servers:
                        with suppress(OSError):
                            other_end.pop(ready).shutdown(socket.SHUT_RDWR)
                    elif not self._pass_on(ready, other_end[ready]):
                        del other_end[ready]

    def _pass_on(self, source, target):
        with suppress(OSError):
            if not (data := source.recv(65_536)):
                target.shutdown(socket.SHUT_WR)
            elif not self.silent:
                target.sendall(data)
                self.silent = bool(self.silent_from) and self.silent_from in data
            return bool(data)
