"""A language model behind any endpoint that speaks OpenAI's chat completions."""

import os
from functools import lru_cache
from time import sleep
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from ...domain.refusal import NotUnderstood, Refused
from ...domain.text.escaping import inert
from ..importing import need

KEY_VARIABLE = "RADLOG_LLM_KEY"
"""It is not OPENAI_API_KEY, or one vendor's key would go to whatever address is named."""
_WAITS = (1, 2, 4, 8, 16, 32)
"""The seconds before each further try, unless the endpoint asks for another wait."""
_LONGEST_WAIT = 120
_BUSY = (408, 409, 429)
_NEWER_LIMIT = "max_completion_tokens"
"""OpenAI's reasoning models ask for this in place of `max_tokens`, which most servers take."""
_HEADERS = ("host", "accept", "content-", "user-agent")
"""How the names of those that are sent begin."""
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_SHORTEST_SECRET = 8
"""Local servers take placeholders such as '1' for keys, which a reply may hold by chance."""

_reached: set[str] = set()
"""The addresses that have answered this process. Any other that is silent is likely mistyped."""


class EndpointFailed(Refused):
    """The endpoint cannot be reached, or will not answer."""


class Completion(NamedTuple):
    text: str
    tokens_in: int = 0
    tokens_out: int = 0


class _Part(Struct):
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None
    """Some endpoints send a model's thinking as a part of its own, with no text."""


class _Choice(Struct):
    message: _Message


class _Tokens(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Response(Struct):
    choices: list[_Choice]
    usage: _Tokens | None = None


class Endpoint(Struct, frozen=True):
    """Give it to a `TextAgent`. It holds the name of the key's variable, and never the key."""

    url: str
    model: str
    system: str = ""
    key_variable: str = KEY_VARIABLE
    temperature: float | None = None
    max_tokens: int | None = None

    def __post_init__(self) -> None:
        # No refusal quotes what it was given, which may be a key in the wrong place.
        try:
            url = urlsplit(self.url)
            sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
        except ValueError:
            raise NotUnderstood("The endpoint's address is no URL.") from None
        if not sound or not self.url.isprintable():
            raise NotUnderstood("An endpoint's address looks like http://localhost:8080/v1")
        if "@" in url.netloc or url.query or url.fragment:
            raise NotUnderstood(f"An address has no password or query. Keys go in {KEY_VARIABLE}.")
        if not self.model.strip():
            raise NotUnderstood("Name the model that the endpoint is to use.")
        if self.max_tokens is not None and self.max_tokens < 1:
            raise NotUnderstood("A reply needs at least 1 token.")
        if self.temperature is not None and not 0 <= self.temperature <= 2:
            raise NotUnderstood("A temperature is from 0 to 2.")
        self._key()
        _openai()

    def ask(self, prompt: str, seconds: float) -> Completion | None:
        """None if the model takes too long. Waiting for a busy endpoint is not its time."""
        openai, key, waits = _openai(), self._key(), iter(_WAITS)
        messages = [{"role": "system", "content": self.system}] if self.system else []
        messages.append({"role": "user", "content": prompt})
        settings = {"temperature": self.temperature, "max_tokens": self.max_tokens}
        settings = {name: value for name, value in settings.items() if value is not None}
        create = _client(self.url, key).chat.completions.create
        while True:
            wait = next(waits, None)
            try:
                sent = create(model=self.model, messages=messages, timeout=seconds, **settings)
                _reached.add(self.url)
                return _read(sent, key)
            except (msgspec.ValidationError, ValueError, IndexError):
                fault, wait = "sent something that is no chat completion", None
            except openai.APIConnectionError as error:
                if type(error.__cause__).__name__ == "ReadTimeout":
                    return None
                fault, wait = "cannot be reached", wait if self.url in _reached else None
            except openai.APIStatusError as error:
                _reached.add(self.url)
                fault = self._refusal(error, key)
                if _NEWER_LIMIT in fault and "max_tokens" in settings:
                    settings[_NEWER_LIMIT] = settings.pop("max_tokens")
                    continue
                if error.status_code < 500 and error.status_code not in _BUSY:
                    wait = None
                elif wait and (asked := error.response.headers.get("retry-after", "")).isdecimal():
                    wait = min(int(asked[:9]), _LONGEST_WAIT)
            # Raised out here, it has no link to the client's error, whose request holds the key.
            if wait is None:
                raise EndpointFailed(f"The endpoint {self.url} {fault}.")
            sleep(wait)

    def _key(self) -> str:
        key = os.environ.get(self.key_variable, "").strip()
        if not key and self.key_variable != KEY_VARIABLE:
            raise NotUnderstood("The variable named for the key is not set. Give its name alone.")
        if not (key.isascii() and key.isprintable()):
            raise NotUnderstood(f"{self.key_variable} holds characters that no key has.")
        return key

    def _refusal(self, error: Any, key: str) -> str:
        status = error.status_code
        if status in (401, 403):
            # Such an answer often quotes a part of the key.
            whose = "refuses the key in" if key else "wants a key, and there is none in"
            return f"{whose} {self.key_variable} ({status})"
        body: Any = error.body
        said = str(body.get("message", body) if hasattr(body, "get") else body or "")
        for spelling in (key, repr(key)[1:-1]) if key else ():
            said = said.replace(spelling, "[key]")
        return f"answers {status}: {inert(said[:300])}".rstrip(".: ")


def _read(sent: object, key: str) -> Completion:
    """The client checks nothing of what an endpoint sends."""
    response = msgspec.convert(sent, _Response, from_attributes=True)
    text, tokens = response.choices[0].message.content or "", response.usage or _Tokens()
    text = text if isinstance(text, str) else "".join(it.text for it in text)
    text = text.encode(errors="replace").decode()
    text = text.replace(key, "[key]") if len(key) >= _SHORTEST_SECRET else text
    return Completion(text, tokens.prompt_tokens or 0, tokens.completion_tokens or 0)


def _openai() -> Any:
    return need("openai", "llm", "A model at an endpoint")


@lru_cache(maxsize=8)
def _client(url: str, key: str) -> Any:
    """It talks to that address alone, and tells it nothing that OPENAI_* variables hold."""

    def sign(request: Any) -> None:
        for name in [it for it in request.headers if not it.lower().startswith(_HEADERS)]:
            del request.headers[name]
        if key:
            request.headers["Authorization"] = f"Bearer {key}"

    openai = _openai()
    http = openai.DefaultHttpxClient(
        follow_redirects=False,
        trust_env=urlsplit(url).hostname not in _THIS_MACHINE,
        event_hooks={"request": [sign]},
    )
    # The client's own retries would also repeat a call that timed out, which is paid for.
    return openai.OpenAI(base_url=url, api_key="unused", max_retries=0, http_client=http)
