"""Logs and records in the forms that common programs write, made up from a seed, each with its right answer."""

import datetime
import json
import random
import re
import string
from dataclasses import dataclass
from difflib import SequenceMatcher

_VERBS = "Opened Closed Received Sent Rejected Queued Flushed Loaded Retrying Dropped starting stopping lost"
_NOUNS = "session block lease segment token snapshot channel replica worker socket index volume"
_TAILS = [
    "",
    " {n}",
    " {n} from {ip}",
    " for {user} in {n} ms",
    " id={n} state=ready",
    ": timed out after {n} s - giving up",
    " [{n}] (attempt {n})",
    ' at "/srv/data/{n}.bin"',
    " to {ip}:{n}, size: {n}",
]
_USERS = ["root", "admin", "backup", "maria", "oracle", "chen", "deploy", "guest"]
_CLASSES = ["net.Acceptor", "store.BlockCache$Evictor", "rpc.Server", "sched.FairQueue", "auth.TokenStore", "Main"]
_DESCRIPTIONS = {"pid": "Process id", "level": "Severity", "component": "The logger's name", "content": "The message"}
_NUMBERS = {"status", "bytes", "port", "duration_ms", "weight"}

# In a form, `{field:maker}` is a value of the item, and `{:maker}` is printed but not asked for.
FORMS = {
    "compact": "{date:yymmdd} {time:hhmmss} {pid:pid} {level:LEVEL} {component:logger}: {content:message}",
    "threads": "{date:day} {time:millis} {level:LEVEL} [{thread:thread}] {component:logger}: {content:message}",
    "syslog": "{timestamp:syslog} {host:host} {component:program}{pid:bracketed}: {content:message}",
    "one daemon": "{month:month} {day:dd} {time:clock} {:gateway} {:sshd}[{pid:pid}]: {content:message}",
    "web errors": "[{time:ctime}] [{level:level}] {content:message}",
    "quorum": "{:day} {:millis} - {level:LEVEL}  [{:thread}:{component:short}@{:n}] - {content:message}",
    "supercomputer": "{:alert} {timestamp:epoch} {node:rack} {:RAS} {component:UNIT} {level:LEVEL} {content:message}",
    "cluster": "{:n} {node:host} {component:unit} {time:epoch} {:flag} {content:message}",
    "phone": "{date:mmdd} {time:dotted} {pid:padded} {tid:padded} {level:L} {component:short}: {content:message}",
    "servicing": "{date:day} {time:clock}, {level:Level}                  {component:UNIT}    {content:message}",
    "pipes": "{time:packed}|{component:short}|{pid:pid}|{content:message}",
    "proxy": "[{time:brief}] {program:exe} - {content:message}",
    "cloud": "{:file} {:day} {:dotted} {pid:pid} {level:LEVEL} {component:logger} [{:request}] {content:message}",
    "dashes": "{:day} {:millis} - {logger:logger} - {severity:LEVEL} - {message:message}",
    "workers": "[{time:ctime}] [{module:RAS}:{level:level}] [pid {pid:pid}:tid {tid:pid}] {content:message}",
    "brief": "{:mmdd} {:dotted} {level:L}/{component:short}({pid:padded}): {content:message}",
    "glued": "{level:L}{date:mmdd4} {time:dotted} {pid:padded} {source:source}] {content:message}",
    "colons": "{level:LEVEL}:{logger:logger}:{message:counted}",
    "trailing": "[{:day} {:millis}] {level:LEVEL} {content:message} ({component:logger})",
    "uptime": "[{time:uptime}] {content:message}",
    "database": "{:day} {:dotted} UTC [{pid:pid}] {level:DETAIL}:  {content:message}",
    "bare": "{timestamp:iso} {level:LEVEL} {service:unit} {message:message}",
    "access": '{ip:ip} - {:visitor} [{time:clf}] "{method:method} {path:path} {:http}" {status:status} {bytes:n} '
    '"{:url}" "{user_agent:agent}"',
    "logfmt": 'ts={time:iso} level={level:level} msg="{message:words}" user={user:user} duration_ms={duration_ms:n}',
    "json": '{{"ts": "{timestamp:iso}", "lvl": "{level:level}", "req": {{"status": {status:status}}}, '
    '"msg": "{message:words}"}}',
    "records": "Parcel {code:code}\nOwner: {owner:person}\nWeight: {weight:n} kg\n",
}
_TIMES = {
    "yymmdd": "%y%m%d",
    "hhmmss": "%H%M%S",
    "day": "%Y-%m-%d",
    "mmdd": "%m-%d",
    "mmdd4": "%m%d",
    "uptime": " %H%M.%j%j",
    "month": "%b",
    "dd": "%d",
    "clock": "%H:%M:%S",
    "millis": "%H:%M:%S,%j",
    "dotted": "%H:%M:%S.%j",
    "syslog": "%b %e %H:%M:%S",
    "ctime": "%a %b %d %H:%M:%S %Y",
    "packed": "%Y%m%d-%H:%M:%S:%j",
    "brief": "%m.%d %H:%M:%S",
    "iso": "%Y-%m-%dT%H:%M:%SZ",
    "clf": "%d/%b/%Y:%H:%M:%S +0000",
}
_CHOICES = {
    "LEVEL": ["INFO"] * 6 + ["WARN", "ERROR"],
    "Level": ["Info"] * 9 + ["Warning"],
    "level": ["notice", "notice", "error", "warn"],
    "L": "DDIVWE",
    "DETAIL": ["LOG", "LOG", "ERROR", "DETAIL"],
    "source": ["main.go:25", "pool.go:114", "cache.go:7"],
    "logger": [f"org.acme.{name}" for name in _CLASSES],
    "short": [name.rpartition(".")[2] for name in _CLASSES],
    "thread": ["main", "main", "IPC handler 3 on 8020", "pool-2-thread-1", "Peer[id=1]/0:0:0:0:2181"],
    "host": ["web-1", "web-2", "node-117", "gige4"],
    "program": ["sshd(pam_unix)", "cron", "kernel", "ftpd", "su", "com.acme.helper", "kernel", "Photo Agent"],
    "exe": ["browser.exe", "browser.exe", "mail.exe *64", "sync.exe"],
    "gateway": ["gateway"],
    "sshd": ["sshd"],
    "alert": ["-"] * 12 + ["KERNTLB"],
    "rack": ["R02-M1-N0-C:J12-U11", "R17-M0-N4-I:J18-U01", "R30-M0-N9", "NULL"],
    "RAS": ["RAS"],
    "UNIT": ["KERNEL", "KERNEL", "APP", "CSI"],
    "unit": ["billing", "gateway", "unix.hw", "scheduler"],
    "flag": ["1", "1", "0", "-1"],
    "file": ["api.log.1.2024-05-16_13:53:08", "compute.log.2024-05-16_13:55:31"],
    "request": ["-", "req-38101a0b-2096 113d3a99c3 - - -", "req-9bc36dd9-91c5 f7b8d1f1d4 - - -"],
    "visitor": ["-", "-", "-", "maria"],
    "method": ["GET", "GET", "POST", "DELETE"],
    "http": ["HTTP/1.1", "HTTP/2.0"],
    "status": ["200", "200", "200", "304", "404", "500"],
    "url": ["-", "https://example.com/start"],
    "agent": ["curl/8.4.0", "Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/121.0"],
    "user": _USERS,
    "person": ["Ann Lee", "Bo Chen", "Cy van Okafor", "Di Novák"],
}


@dataclass(frozen=True)
class Log:
    text: str
    schema: dict
    # The name of the schema's list, and its right items.
    name: str
    items: list[dict]

    def f1(self, items):
        """Over all values, in order. Text is compared without case, spaces or punctuation."""
        right = printed = 0
        for name in {name for item in (*self.items, *items) for name in item}:
            wanted, given = ([_comparable(item.get(name)) for item in each] for each in (self.items, items))
            printed += sum(value is not None for value in wanted + given)
            if len(wanted) == len(given):
                right += sum(want == got is not None for want, got in zip(wanted, given, strict=True))
            else:  # An item that is missing or made up must not put all the later ones out of step.
                blocks = SequenceMatcher(None, wanted, given, autojunk=False).get_matching_blocks()
                right += sum(value is not None for at, _, size in blocks for value in wanted[at : at + size])
        return 2 * right / max(printed, 1)


def _comparable(value):
    return None if value is None else re.sub(r"\W", "", str(value)).casefold()


def schema_of(properties, description="One for each entry of the log", name="entries"):
    item = {"type": "object", "properties": properties}
    return {"type": "object", "properties": {name: {"type": "array", "description": description, "items": item}}}


def made_up(form, count, seed=0):
    """A log of `count` entries in one of `FORMS`, with some hundreds of message templates."""
    chance, now = random.Random(seed), datetime.datetime(2024, 6, 7, 21, 30, tzinfo=datetime.UTC)
    parts = list(string.Formatter().parse(FORMS[form]))
    lines, items = [], []
    for _ in range(count):
        now += datetime.timedelta(seconds=chance.randrange(400))
        printed = [_make(maker, chance, now) if maker else "" for _, _, maker, _ in parts]
        lines.append("".join(part[0] + text for part, text in zip(parts, printed, strict=True)))
        items.append({part[1]: _value(part, text) for part, text in zip(parts, printed, strict=True) if part[1]})
    properties = {
        name: {"type": ["integer" if name in _NUMBERS else "string", "null"]}
        | ({"description": _DESCRIPTIONS[name]} if name in _DESCRIPTIONS else {})
        for name in items[0]
    }
    return Log("\n".join([*lines, ""]), schema_of(properties), "entries", items)


def _value(part, printed):
    _, name, maker, _ = part
    text = " ".join(printed.strip("[]" if maker == "bracketed" else "").split())
    return int(text) if name in _NUMBERS else text or None


def _make(maker, chance, now):
    number = chance.randrange(1, 10 ** chance.randint(2, 5))
    match maker:
        case _ if maker in _TIMES:
            return now.strftime(_TIMES[maker])
        case _ if maker in _CHOICES:
            return chance.choice(_CHOICES[maker])
        case "message":
            tail = re.sub(r"\{(\w+)\}", lambda hole: _make(hole[1], chance, now), chance.choice(_TAILS))
            return _make("words", chance, now) + tail
        case "counted":
            return chance.choice(["", "", f"{number} times: "]) + _make("words", chance, now)
        case "words":
            return f"{chance.choice(_VERBS.split())} {chance.choice(_NOUNS.split())}"
    return {
        "n": str(number),
        "pid": str(number),
        "padded": f"{number:5}",
        "bracketed": f"[{number}]" if number % 4 else "",
        "epoch": str(int(now.timestamp())),
        "ip": f"10.{number % 7}.{number % 251}.{number % 199}",
        "path": f"/{chance.choice(_NOUNS.split())}/{number}",
        "code": f"P{number}",
    }[maker]


def given(text, schema, expected):
    """The log in these three files. The schema has one list."""
    [(name, items)] = json.loads(expected.read_text()).items()
    return Log(text.read_text(), json.loads(schema.read_text()), name, items)
