"""timeline.py TRACE REPORT: checks a timeline against its launch, and describes it."""

import itertools
import json
import sys
from collections import defaultdict
from pathlib import Path

trace, report = (json.loads(Path(name).read_text()) for name in sys.argv[1:])
events = defaultdict(list)
for event in trace["traceEvents"]:
    events[event["ph"]].append(event)
names = {(e["name"], e["tid"]): e["args"]["name"] for e in events["M"]}

# The area under a resource's counter is its load, but for rounding to whole percents.
for name, points in itertools.groupby(events["C"], lambda event: event["name"]):
    area = sum((b["ts"] - a["ts"]) * a["args"]["%"] / 100 for a, b in itertools.pairwise(points))
    if name != "warps":
        assert abs(area - report["profile"]["resources"][name]) <= report["cycles"] / 100, name
    print("counter:", name)

for (process, thread), track in itertools.groupby(events["X"], lambda e: (e["pid"], e["tid"])):
    slices = list(track)
    assert all(a["ts"] + a["dur"] <= b["ts"] for a, b in itertools.pairwise(slices))
    kinds = sorted({f"{each['name']}@{each['args']['at']}" for each in slices})
    print(f"{names['process_name', process]}: {names['thread_name', thread]}:", *kinds)

print(f"slices: {len(events['X'])}, from {min((e['ts'] for e in events['X']), default='nowhere')}")
print("marks:", [event["name"] for event in events["i"]])
print("megabytes:", Path(sys.argv[1]).stat().st_size / 1e6)
