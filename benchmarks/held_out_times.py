"""Print the third of a labelled set that the time tagger was neither trained nor tuned on.

Usage: held_out_times.py GOLD.jsonl.gz > held-out.jsonl
"""

import gzip
import json
import sys

from befell.evaluation.times import is_held_out

with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
    sys.stdout.writelines(line for line in lines if is_held_out(json.loads(line)["id"]))
