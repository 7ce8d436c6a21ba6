"""A mock of an OpenAI-compatible endpoint, on loopback."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


def completion(text):
    usage = {"prompt_tokens": 100, "completion_tokens": 3}
    return 200, {"choices": [{"message": {"role": "assistant", "content": text}}], "usage": usage}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append({**body, "path": self.path, "headers": self.headers})
        status, answer, *more = self.server.answer(len(self.server.calls))
        data = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            headers = {"Content-Type": "application/json", "Content-Length": len(data)}
            for name, value in {**headers, **(more[0] if more else {})}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def mock_endpoint():
    """`answer` is given the number of each call, and returns a status, a body and any headers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.answer = [], lambda n: completion("1")
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.options = "--llm-url", server.url, "--llm-model", "tiny:1b"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
