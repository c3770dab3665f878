"""Times the refusal of files that run away in play, a process for each: python benchmarks/runaway.py [WORD]"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "interpreter"))

from runaway_games import RUNAWAYS, refusal_of


def measure(name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        started = time.process_time()
        words = refusal_of(name, Path(folder))
        seconds = time.process_time() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{name:36} {seconds:5.2f} s {megabytes:4.0f} MB  {words[:64]}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        measure(sys.argv[2])
    else:
        print(
            "Processor time to load the file, play it and be refused, and the peak memory of the process.", flush=True
        )
        for name in RUNAWAYS:
            if all(word in name for word in sys.argv[1:]):
                try:
                    subprocess.run([sys.executable, __file__, "--one", name], timeout=20)
                except subprocess.TimeoutExpired:
                    print(f"{name:36} was not refused in 20 s", flush=True)
