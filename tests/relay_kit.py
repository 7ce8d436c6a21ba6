"""A relay on loopback in front of the tests' own server, which can be told to go silent."""

import select
import socket
from contextlib import ExitStack, suppress
from threading import Thread


class Relay:
    def __init__(self, port):
        self._server, self._listener = ("127.0.0.1", port), socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.silent_from = None
        """Once a client sends these bytes, every line stays open and nothing comes back."""
        self.silent = self._stopped = False
        self._thread = Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopped = True
        self._thread.join()

    def _run(self):
        other_end = {}
        with self._listener, ExitStack() as sockets:
            while not self._stopped:
                for ready in select.select([self._listener, *other_end], [], [], 0.02)[0]:
                    if ready is self._listener:
                        client = sockets.enter_context(ready.accept()[0])
                        server = sockets.enter_context(socket.create_connection(self._server))
                        other_end |= {client: server, server: client}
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
