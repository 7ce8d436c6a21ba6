"""Changing a stored game behind radlog's back."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def rechained(lines):
    """An export's text, with the hashes worked out anew as whoever holds the file could."""
    head = ""
    for line in lines:
        if "sealed" in line:
            line["public"]["seal"] = sha256(compact(line["sealed"]).encode()).hexdigest()
        head = line["hash"] = sha256((head + compact(line["public"])).encode()).hexdigest()
    return "".join(compact(line) + "\n" for line in lines)


def forged(session, path, n, event=(), **record):
    """An export with fields of record `n`, or of its first event, changed."""
    session.export(path)
    lines = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    public, sealed = lines[n - 1]["public"], lines[n - 1].get("sealed")
    (public.get("events") or sealed["events"])[0].update(event)
    public.update(record)
    path.write_text(rechained(lines), encoding="utf-8")
    return path
