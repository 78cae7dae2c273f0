"""The work of `./dev fuzz`: runs libFuzzer on each target, and says what it found."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build-sanitize"
# Sanitized code is about ten times slower and three times larger than what users run.
LIMITS = ["-timeout=60", "-rss_limit_mb=3072", "-malloc_limit_mb=1024"]
ENVIRONMENT = {"UBSAN_OPTIONS": "print_stacktrace=1", "XDG_CACHE_HOME": str(BUILD / "fuzzing" / "cache")}


def programs_by_target() -> dict[str, Path]:
    found = {}
    for program in sorted((BUILD / "fuzzers").glob("fuzz_*")):
        names = subprocess.run([program, "--list"], capture_output=True, text=True, check=True).stdout
        found.update({name: program for name in names.split()})
    return found


def last_match(pattern: str, text: str) -> str:
    return str(["?", *re.findall(pattern, text)][-1])


def fuzz(name: str, program: Path, seconds: int) -> bool:
    """The corpus stays, so each run goes on from the last."""
    folder = BUILD / "fuzzing" / name
    command = [str(program), f"--target={name}"]
    environment = {**ENVIRONMENT, **os.environ}
    subprocess.run([*command, f"--prepare={folder}"], env=environment, check=True)
    command += [*LIMITS, f"-max_total_time={seconds}", f"-dict={folder}/words", f"-artifact_prefix={folder}/",
                "-print_final_stats=1", str(folder / "corpus")]
    with (folder / "log").open("w") as log:
        fuzzer = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
        _, fuzzer.returncode, usage = os.wait4(fuzzer.pid, 0)
    report = (folder / "log").read_text(errors="replace")
    inputs = last_match(r"number_of_executed_units: (\d+)", report)
    edges = last_match(r"cov: (\d+)", report)
    verdict = "nothing found" if fuzzer.returncode == 0 else f"FAILED, see {folder / 'log'}"
    used = usage.ru_utime + usage.ru_stime
    print(f"{name}: {inputs} inputs in {used:.0f} s of CPU, {edges} edges: {verdict}", flush=True)
    return fuzzer.returncode == 0


def main() -> int:
    programs = programs_by_target()
    parser = argparse.ArgumentParser(prog="./dev fuzz")
    parser.add_argument("--seconds", type=int, default=600, help="for each target (default: 600)")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"all by default: {' '.join(programs)}")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.targets if name not in programs]:
        parser.error(f"there is no target '{unknown[0]}'; there are: {' '.join(programs)}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        names = arguments.targets or programs
        passed = pool.map(lambda name: fuzz(name, programs[name], arguments.seconds), names)
        return 0 if all(list(passed)) else 1


if __name__ == "__main__":
    sys.exit(main())
