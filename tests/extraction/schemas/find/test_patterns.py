import random
import re

import pytest

from bench.log_forms import FORMS, Log, made_up, schema_of
from replica.protocol import Reply
from tests.extraction.schemas.reader import problems
from tests.standins.log_reader import LogReader

TEXT, INTEGER = {"type": ["string", "null"]}, {"type": ["integer", "null"]}
TRACE = "java.io.IOException: Broken pipe\n\tat net.Pipe.write(Pipe.java:65)\n\tat net.Pipe.run(Pipe.java:9)"


def logins(count=90):
    chance = random.Random(0)
    messages = [
        "Failed password for {user} from {ip} port {n}",
        "Accepted key for {user} from {ip} port {n}",
        "Connection closed by {ip}",
        "Reloaded {n} rules",
    ]
    lines = []
    for n in range(count):
        user, ip = chance.choice(["root", "ann", "bo", "cy", "git"]), f"10.0.{n}.{chance.randrange(255)}"
        message = chance.choice(messages).format(user=user, ip=ip, n=chance.randrange(1024, 60000))
        lines.append(f"Mar 12 10:{n // 60:02}:{n % 60:02} gate sshd[{700 + n}]: {message}")
    return lines


def inside(entry):
    found = {"pid": r"\[(\d+)\]", "user": r"for (\w+)", "ip": r"(10\.0\S+)", "port": r"port (\d+)"}
    item = {name: (match := re.search(pattern, entry)) and match[1] for name, pattern in found.items()}
    return item | {name: int(item[name]) for name in ("pid", "port") if item[name]}


@pytest.mark.parametrize("form", FORMS)
def test_a_log_is_read_from_a_few_samples_and_each_value_keeps_its_source(form):
    log = made_up(form, 40)
    reader = LogReader.knowing(log)
    result = reader.extract(log.text, log.schema)
    assert result.data["entries"] == log.items
    assert {code for code, _ in problems(result)} <= {"low_confidence"}
    assert len(reader.calls) <= 5 * len(log.items[0])
    printed = {f"/entries/{n}/{k}": str(v) for n, item in enumerate(log.items) for k, v in item.items() if v}
    assert {path: " ".join(log.text[s.start : s.end].split()) for path, s in result.sources.items()} == printed
    assert result.confidence.keys() == printed.keys()


def test_the_columns_outweigh_a_model_that_misreads_every_sample_and_confidence_falls():
    log = made_up("compact", 40)
    knowing = LogReader.knowing(log)
    erring = LogReader(lambda entry: (item := knowing.item_of(entry)) | {"pid": item["time"], "content": "Sent"})
    right, doubted = (reader.extract(log.text, log.schema) for reader in (knowing, erring))
    assert doubted.data["entries"] == log.items
    assert doubted.confidence["/entries/0/pid"] < right.confidence["/entries/0/pid"]


def test_a_message_does_not_take_the_name_before_it_though_the_model_would():
    log = made_up("proxy", 40)
    greedy = LogReader(lambda entry: {"content": entry.partition("] ")[2]})
    entries = greedy.extract(log.text, schema_of({"content": TEXT})).data["entries"]
    assert entries == [{"content": item["content"]} for item in log.items]


def test_a_name_may_have_many_words_before_its_number():
    lines = [*logins(30), "Mar 12 11:00:00 gate Photo Agent Helper EH Renderer[71]: Reloaded"]
    entries = LogReader(inside).extract("\n".join(lines), schema_of({"program": TEXT, "pid": INTEGER})).data["entries"]
    assert entries[-1] == {"program": "Photo Agent Helper EH Renderer", "pid": 71}


def test_the_model_decides_between_columns_that_look_alike():
    log = made_up("phone", 40)
    swapped = Log(log.text, log.schema, log.name, [i | {"pid": i["tid"], "tid": i["pid"]} for i in log.items])
    assert LogReader.knowing(swapped).extract(log.text, log.schema).data["entries"] == swapped.items


@pytest.mark.parametrize("has_field", [False, True])
def test_a_stack_trace_goes_to_its_own_field_or_else_to_the_message(has_field):
    log = made_up("threads", 30)
    text = "".join(f"{line}\n{TRACE}\n" if n % 2 else f"{line}\n" for n, line in enumerate(log.text.splitlines()))
    schema = schema_of({"content": TEXT} | ({"stack_trace": TEXT} if has_field else {}))
    reader, trace = LogReader.knowing(log), " ".join(TRACE.split())
    plain, traced = reader.extract(text, schema).data["entries"][:2]
    first, second = (item["content"] for item in log.items[:2])
    assert (plain["content"], plain.get("stack_trace"), reader.read_singly) == (first, None, [])
    assert traced == ({"content": second, "stack_trace": trace} if has_field else {"content": f"{second} {trace}"})


def test_a_second_form_gets_its_own_pattern_and_what_fits_neither_goes_to_the_model():
    logs = made_up("compact", 60), made_up("servicing", 15)
    lines = [*logs[0].text.splitlines(), *logs[1].text.splitlines()]
    items = [{"level": item["level"], "content": item["content"]} for log in logs for item in log.items]
    lines[7], items[7] = "PANIC out of memory", {"level": "PANIC", "content": "out of memory"}
    reader = LogReader.knowing(Log("\n".join(lines), {}, "entries", items))
    result = reader.extract("\n".join(["Log opened", *lines]), schema_of({"level": TEXT, "content": TEXT}))
    assert result.data["entries"] == items
    assert [("Log opened" in prompt, "PANIC" in prompt) for prompt in reader.read_singly] == [(1, 0), (0, 1)]
    [problem] = result.verification.problems
    assert (problem.code, "'Log opened'" in problem.message) == ("skipped_lines", True)


def test_fields_inside_some_messages_are_settled_for_each_template():
    lines, reader = logins(), LogReader(inside)
    result = reader.extract("\n".join(lines), schema_of({"pid": INTEGER, "user": TEXT, "ip": TEXT, "port": INTEGER}))
    assert (result.data["entries"], reader.read_singly) == (list(map(inside, lines)), [])
    assert len(reader.calls) < len(lines)


def test_a_selection_holds_only_the_templates_that_are_wanted():
    reader = LogReader(lambda entry: {"ip": inside(entry)["ip"]} if "Failed" in entry else None)
    result = reader.extract("\n".join(lines := logins()), schema_of({"ip": TEXT}, "Only the failed logins"))
    assert result.data["entries"] == list(filter(None, map(reader.item_of, lines)))
    assert (problems(result), reader.read_singly) == ([("selected_rows", "/entries")], [])


@pytest.mark.parametrize(
    ("description", "wanted"), [("Only the logins of ann", "for ann"), ("Lines after 10:01", " 10:01:")]
)
def test_a_selection_may_turn_on_what_varies_within_a_template(description, wanted):
    reader = LogReader(lambda entry: {"pid": inside(entry)["pid"]} if wanted in entry.partition("\n")[0] else None)
    result = reader.extract("\n".join(lines := logins()), schema_of({"pid": INTEGER}, description))
    assert result.data["entries"] == list(filter(None, map(reader.item_of, lines)))


@pytest.mark.parametrize(("description", "is_all"), [("Only the failures", False), ("All except failures", True)])
def test_the_words_of_a_selection_decide_where_the_model_barely_leans_to_yes(description, is_all):
    class Unsure(LogReader):
        def answer(self, call):
            is_asked = "Is this entry" in call.messages[-1].content
            return Reply(text="Yes", probabilities=(0.6, 0.4)) if is_asked else super().answer(call)

    result = Unsure(inside).extract("\n".join(lines := logins(40)), schema_of({"pid": INTEGER}, description))
    assert result.data["entries"] == [{"pid": inside(line)["pid"]} for line in lines if is_all or "Failed" in line]
    assert max(result.confidence.values()) < (0.61 if is_all else 0.9)


def test_a_selection_that_is_empty_says_so():
    result = LogReader(lambda _: None).extract("\n".join(logins()), schema_of({"pid": TEXT}, "Only the crashes"))
    assert (result.data["entries"], problems(result)) == ([], [("skipped_lines", "/entries")])


@pytest.mark.parametrize("turns_on_a_number", [False, True])
def test_a_judgement_holds_for_a_template_unless_its_samples_disagree(turns_on_a_number):
    def item_of(entry):
        item = inside(entry.partition("\n")[0])
        is_odd = (item["port"] or 0) > 30000 if turns_on_a_number else "Failed" in entry
        return {"pid": item["pid"], "suspicious": is_odd}

    lines, reader = logins(60), LogReader(item_of)
    result = reader.extract("\n".join(lines), schema_of({"pid": INTEGER, "suspicious": {"type": "boolean"}}))
    assert (result.data["entries"], bool(reader.read_singly)) == (list(map(item_of, lines)), turns_on_a_number)


def test_columns_are_converted_to_the_type_of_their_field():
    text = "".join(f'2024-03-01 10:00:{n:02} WARN took={n}.5ms msg="said \\"no\\"" peer=null\n' for n in range(20))
    at, level = {"type": "string", "format": "date-time"}, {"enum": ["info", "warning"]}
    schema = schema_of({"at": at, "level": level, "took": {"type": "number"}, "message": TEXT, "peer": TEXT})
    item = {"at": "2024-03-01T10:00:07", "level": "warning", "took": 7.5, "message": 'said "no"', "peer": None}
    reader = LogReader(lambda entry: {"at": entry[:19], "level": "WARN"})
    assert reader.extract(text, schema).data["entries"][7] == item


def test_the_next_file_of_a_form_is_only_checked():
    first, second = made_up("threads", 60, seed=1), made_up("threads", 60, seed=2)
    earlier, later = LogReader.knowing(first), LogReader.knowing(second)
    earlier.extract(first.text, first.schema)
    later.kept = earlier.kept
    assert later.extract(second.text, second.schema).data["entries"] == second.items
    assert len(later.calls) == len(earlier.calls) / 3


def test_the_next_file_is_not_asked_where_a_template_has_its_values():
    earlier, later = LogReader(inside), LogReader(inside)
    earlier.extract("\n".join(logins()), schema := schema_of({"port": INTEGER}))
    later.kept, lines = earlier.kept, [line.replace("10.0.", "10.9.") for line in logins()]
    ports = [{"port": inside(line)["port"]} for line in lines if "port" in line]
    assert later.extract("\n".join(lines), schema).data["entries"] == ports
    assert len(later.calls) == len(earlier.calls) - len(earlier.kept) < len(earlier.kept)


def test_a_header_field_that_the_log_lacks_is_taken_from_a_message_only_after_its_name():
    class Eager(LogReader):
        def answer(self, call):
            is_asked = call.choices == ("Yes", "No")
            return Reply(text="Yes", probabilities=(0.8, 0.2)) if is_asked else super().answer(call)

    log = made_up("web errors", 60)
    text = log.text + "[Sat Jun 08 09:00:00 2024] [warn] Stopped child pid 77\n"
    entries = Eager(lambda _: {}).extract(text, schema_of({"pid": TEXT, "content": TEXT})).data["entries"]
    assert [entry["pid"] for entry in entries] == [None] * 60 + ["77"]


def test_numbered_prose_has_no_pattern():
    text = "".join(f"{n}. {'The tenant pays' if n % 2 else 'No pets are kept on'} as agreed.\n" for n in range(1, 30))
    reader = LogReader(lambda _: None)
    reader.extract(text, schema_of({"duty": TEXT}))
    assert not any("Entry:" in call.messages[-1].content for call in reader.calls)


def test_the_score_counts_wrong_missing_and_extra_items():
    log = made_up("dashes", 10)
    assert log.f1(log.items) == 1
    assert log.f1(log.items[:3] + log.items[4:]) == pytest.approx(2 * 27 / 57)
    assert log.f1([{"logger": "x"}, *log.items]) == pytest.approx(2 * 30 / 61)
    assert log.f1([item | {"message": "x"} for item in log.items]) == pytest.approx(2 / 3)
