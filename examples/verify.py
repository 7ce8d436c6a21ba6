"""Check an exported game, by docs/format.md alone: python verify.py GAME.jsonl [RECEIPT]"""

import json
import sys
from collections import Counter, defaultdict
from hashlib import blake2b, sha256
from pathlib import Path


def face(key, phrases, who, purpose, n, j, sides):
    for phrase in phrases:
        key = sha256(key + phrase.encode()).digest()
    block = blake2b(key + f"{who}\n{purpose}\n{n // 4}\n{j // 4}".encode()).digest()
    at = 16 * (n % 4) + 4 * (j % 4)
    return int.from_bytes(block[at : at + 4], "big") * sides // 2**32 + 1


def require(sound, n, problem):
    if not sound:
        sys.exit(f"Record {n} {problem}.")


def part(line, name):
    start = line.index(f',"{name}":') + len(name) + 4
    return line[start : json.JSONDecoder().raw_decode(line, start)[1]]


def records(path):
    """Each record's number, hash, public part and events, once its chain and seal are checked."""
    lines, head = Path(path).read_text(encoding="utf-8-sig").split("\n"), ""
    for n, line in enumerate((it for it in lines if it.startswith('{"hash"')), 1):
        whole, text = json.loads(line), part(line, "public")
        public, sealed = whole["public"], whole.get("sealed", {})
        head = sha256((head + text).encode()).hexdigest()
        require(head == whole["hash"] and public["n"] == n, n, "breaks the chain")
        seal = sealed and sha256(part(line.partition(text)[2], "sealed").encode()).hexdigest()
        require(not sealed or seal == public.get("seal"), n, "does not match its seal")
        events = [(event, False) for event in public.get("events", [])]
        for place, event in zip(sealed.get("at", []), sealed.get("events", []), strict=True):
            events.insert(place, (event, True))
        yield n, head, public, events, "audience" in sealed


def verify(path, receipt=""):
    heads, phrases, promised, using, keys, rolls = [""], [], {}, {}, {}, defaultdict(list)
    counted, named, free = [{}], [{}], {}  # Counters and first names after each record.
    pinned, format = {}, 1  # The phrases of each draw that has been shown.
    for n, head, public, events, private in records(path):
        heads.append(head)
        require(format <= public.get("format", 1) <= 2, n, "is in an earlier or unknown format")
        format, to = public.get("format", 1), public.get("to", n - 1)
        counted.append(dict(counted[to]))
        named.append(dict(named[to]))
        counters, names = (free, {}) if public.get("kind") == "aside" else (counted[n], named[n])
        for event, secret in events:
            kind, key = event["type"], event.get("key")
            if kind == "KeyCommitted":
                require(key not in promised, n, "commits to a key again")
                promised[key], using[event.get("secret_rolls", False)] = event["commitment"], key
            elif kind == "KeyRevealed":
                keys[key] = bytes.fromhex(event["secret"])
                require(sha256(keys[key]).hexdigest() == promised[key], n, "reveals another key")
            elif kind == "PhraseGiven":
                phrases = [*phrases, event["phrase"]]
                pinned = {} if event["seat"] == "gm" else pinned
            elif kind == "table.Renamed":
                names[event["name"]] = names.pop(event["who"], event["who"])
            elif kind == "Amended":
                counted[n] = dict(counted[n - 1])
            elif kind == "DiceRolled":
                roller, mixed = event.get("roller", event["who"]), phrases
                draw = (roller, event["purpose"], event.get("n"), key)
                require(roller == names.get(event["who"], event["who"]), n, "takes another's dice")
                if "kept" in event:
                    _, _, first, mixed = rolls[secret][int(event["kept"].lstrip("s")) - 1]
                    require(draw == first, n, "cites another roll")
                elif "source" not in event:
                    require(key == using[secret] and key not in keys, n, "rolls on a wrong key")
                    require(draw[2] == counters.get(draw[:2], 0), n, "skips or repeats a draw")
                    counters[draw[:2]] = draw[2] + 1
                    mixed = pinned[draw] = phrases if format == 1 else pinned.get(draw, phrases)
                rolls["private" if private else secret].append((n, event, draw, mixed))
    counts = Counter(proven=0, unrevealed=0, hand=0, override=0)
    for n, roll, (*draw, key), mixed in rolls[False] + rolls[True] + rolls["private"]:
        if key in keys:
            due = [face(keys[key], mixed, *draw, j, size) for j, size in enumerate(roll["sides"])]
            require(due == roll["faces"], n, f"shows {roll['faces']} where its key gives {due}")
        counts[roll.get("source") or ("proven" if key in keys else "unrevealed")] += 1
    n, _, kept = receipt.rpartition(":")
    held = any(head.startswith(kept) for head in heads[1:])
    require(held, n or len(heads), "is missing or rewritten, or this is no export")
    return {"records": len(heads) - 1, "head": heads[-1], **counts}


if __name__ == "__main__":
    print(json.dumps(verify(*sys.argv[1:])))
