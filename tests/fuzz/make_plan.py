"""Saves the front end's reply for faults.cl, so that the fuzzers start from the format as it is today."""

import json
import subprocess
import sys
from pathlib import Path

frontend, output = sys.argv[1:]
request = {"action": "instrument", "kernel": "faults", "checks": ["memory", "race", "uninit", "barrier", "host"],
           "directory": "/", "device": {"address_bits": 64, "max_group_size": 1024},
           "profile": {"warp": 32, "banks": 32},
           "units": [{"source": Path(__file__).with_name("faults.cl").read_text(), "options": "", "generic": False,
                      "macros": {"__OPENCL_C_VERSION__": "120"}}]}
reply = json.loads(subprocess.run([frontend], input=json.dumps(request).encode(), stdout=subprocess.PIPE,
                                  check=True).stdout)
assert reply["checks"]["shadow"]["objects"] and reply["checks"]["profile"]["traced_sites"], reply
for unit in reply["units"]:
    unit["source"] = ""  # nearly all of the bytes, and nothing that the reader looks into
Path(output).write_text(json.dumps(reply, separators=(",", ":")))
