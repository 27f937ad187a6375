"""usage: as-packets.py SEED <TEXT | pftrace.py

Writes a trace that scroll.awk or random-trace.awk made as the recorder would have: in bundles for
each CPU, some of them compact, in any order, with the names last. Frames go from doFrame to DrawFrame.
"""
import random
import re
import sys
from collections import defaultdict
from typing import NamedTuple

LINE = re.compile(r" *(.*)-(\d+) +\( *([-\d]+)\) \[(\d+)] \S+ (\d+)\.(\d{6}): (\w+): (.*)")
PROCESS = re.compile(r"shell +(\d+) .* S (\S+) ")
STATES = {"R": 0, "S": 1, "D": 2, "I": 0x80, "R+": 0x100}
FRAME_NS = 16_667_000


class Event(NamedTuple):
    time: int
    tid: int
    name: str
    payload: str

    def fields(self) -> dict[str, str]:
        return dict(re.findall(r"(\w+)=(\S+)", self.payload))


def whole(event: Event) -> str:
    f = event.fields()
    if event.name == "sched_switch":
        body = (f'switch{{prev_comm:"{f["prev_comm"]}" prev_pid:{f["prev_pid"]} prev_prio:120 prev_state:'
                f'{STATES[f["prev_state"]]} next_comm:"{f["next_comm"]}" next_pid:{f["next_pid"]} next_prio:120}}')
    elif event.name == "sched_blocked_reason":
        body = f'reason{{pid:{f["pid"]} iowait:{f["iowait"]} caller:1}}'
    elif event.name == "tracing_mark_write":
        body = f'print{{text:"{event.payload}\\n"}}'
    else:
        body = f'{event.name[6:]}{{comm:"{f["comm"]}" pid:{f["pid"]} prio:120}}'
    return f"event{{time:{event.time} tid:{event.tid} {body}}}"


def listed(**lists: list[int]) -> str:
    return " ".join(f'{name}:[{" ".join(map(str, values))}]' for name, values in lists.items())


def steps(events: list[Event]) -> list[int]:
    return [e.time - before for e, before in zip(events, [0] + [e.time for e in events])]


def compact(events: list[Event]) -> str:
    switches = [e for e in events if e.name == "sched_switch"]
    wakings = [e for e in events if e.name == "sched_waking"]
    ins, woken = [e.fields() for e in switches], [e.fields() for e in wakings]
    names = sorted({f["next_comm"] for f in ins} | {f["comm"] for f in woken})
    lists = listed(
        times=steps(switches), states=[STATES[f["prev_state"]] for f in ins], prios=[120] * len(ins),
        tids=[int(f["next_pid"]) for f in ins], names=[names.index(f["next_comm"]) for f in ins],
        waking_times=steps(wakings), waking_tids=[int(f["pid"]) for f in woken], waking_cpus=[0] * len(woken),
        waking_prios=[120] * len(woken), waking_names=[names.index(f["comm"]) for f in woken])
    table = " ".join(f'name:"{name}"' for name in names)
    rest = " ".join(whole(e) for e in events if e.name not in ("sched_switch", "sched_waking"))
    return f"{rest} compact{{{table} {lists}}}"


def bundles(cpu: int, events: list[Event], rng: random.Random) -> list[str]:
    """A CPU's first switch must be whole to be an event."""
    packets, start = [], 0
    first = next(i for i, e in enumerate(events) if e.name == "sched_switch")
    while start < len(events):
        some = events[start:start + rng.randint(1, 60)]
        body = compact(some) if start > first and rng.random() < 0.6 else " ".join(map(whole, some))
        packets.append(f"seq:2 bundle{{cpu:{cpu} {body}}}")
        start += len(some)
    return packets


def frames(events: list[Event]) -> list[str]:
    packets, begun = [], {}
    for e in events:
        if match := re.match(r"B\|(\d+)\|Choreographer#doFrame (\d+)", e.payload):
            begun = {"time": e.time, "pid": int(match[1]), "token": int(match[2])}
        elif begun and "heap_kb" in e.payload:
            start, late = begun["time"], e.time - begun["time"] > FRAME_NS
            ids = f'token:{begun["token"]} pid:{begun["pid"]} layer:"TX - Gallery"'
            packets += [f"time:{start} frame{{expected_surface{{cookie:1 {ids}}}}}",
                        f"time:{start + FRAME_NS} frame{{end{{cookie:1}}}}",
                        f"time:{start} frame{{surface{{cookie:2 {ids} present:{1 + late} jank:{64 if late else 1}}}}}",
                        f"time:{e.time} frame{{end{{cookie:2}}}}"]
    return packets


def main() -> None:
    rng = random.Random(sys.argv[1])
    by_cpu: dict[int, list[Event]] = defaultdict(list)
    tree = {}
    for line in sys.stdin:
        if match := LINE.match(line):
            task, tid, pid, cpu, seconds, micros, name, payload = match.groups()
            by_cpu[int(cpu)].append(Event(int(seconds + micros) * 1000, int(tid), name, payload))
            if tid != "0":
                tree[tid] = f'thread{{tid:{tid} name:"{task}" pid:{pid}}}'
        elif match := PROCESS.match(line):
            tree[match[2]] = f'process{{pid:{match[1]} word:"{match[2]}"}}'
    packets = [packet for cpu, events in by_cpu.items() for packet in bundles(cpu, events, rng)]
    rng.shuffle(packets)
    print('system{uname{release:"5.10.0"}}')
    print('seq:2 flags:1 interned{symbol{iid:1 text:"wait_on_page_bit"}}')
    print(*packets, *frames(sorted(sum(by_cpu.values(), []))), f'tree{{{" ".join(tree.values())}}}', sep="\n")


main()
