#!/usr/bin/env python3
"""Holds the inputs of the rule fixtures to the promises of --dual.

    tests/dual/fixtures.py [--thorough] [NAME.diff...]

- The findings are those of the plain translation, also on a second run, which changes nothing.
- nvcc gives the same PTX as before, wherever the text that it reads has changed.

--thorough compares the PTX of every unit that changed at all, and compiles each with the newest ROCm.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "rules"))
import run as rules
from harness import HIPSHIFT, NEWEST, NVCC, ROOT, require_compiler

# --dual takes none of these.
OTHER_ROUTES = ("--rename", "--support-include", "--stub", "--profile", "--launch")
ROCM_SIDE = re.compile(r"^#ifdef __HIP_PLATFORM_AMD__ // generated.*?^#else\n|^#endif\n", re.DOTALL | re.MULTILINE)


def ptx_of(folder, name, flags):
    """Gives a unit's PTX, without what depends on its lines and on its text's hash."""
    done = subprocess.run(NVCC.command("-ptx", "-std=c++17", "-w", "-D__LINE__=0", *flags, name, "-o", "../unit.ptx"),
                          cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"nvcc fails in {folder.name}:\n{done.stderr}")
    return re.sub(r"_[0-9a-f]{8}(?=[_\D])|(?<=_cu_)[0-9a-f]{8}(_\d+)?", "", (folder.parent / "unit.ptx").read_text())


def check_ptx(fixture, work, output, thorough):
    flags = fixture.setting("nvcc")
    visible = (lambda text: text) if thorough else (lambda text: ROCM_SIDE.sub("", text))
    if flags == ["rejects"] or all(visible(output[name]) == visible(text) for name, text in fixture.old.items()):
        return
    for name in fixture.old:
        if name.endswith(".cu"):
            rules.expect_same("nvcc gives other PTX", *({name: ptx_of(work / side, name, flags)} for side in ("in", "out")))


def check_rocm(fixture, work, findings, options):
    rules.write_files(work / "sound", {name: rules.without_errors(text, findings) for name, text in fixture.old.items()})
    rules.translate(work, "sound", "built", *options)
    flags = [*subprocess.check_output([HIPSHIFT, "flags"], text=True).split(), *fixture.setting("hipcc")]
    hipcc = NEWEST.command("hipcc", f"--offload-arch={rules.gpu_of(fixture) or NEWEST.gpu}", "-O1", "-Ihipshift/cuda", *flags)
    for name in fixture.old:
        implied = ["-include", "cuda_runtime.h"] if name.endswith(".cu") or "<<<" in fixture.old[name] else []
        if (work / "built/hipshift/cuda/hipshift_host.h").exists():
            implied += ["-include", "hipshift_host.h"]
        if failure := rules.first_failure([*hipcc, *implied], work / "built", [name]):
            sys.exit(failure)


def check(fixture, work, thorough):
    options = [*fixture.setting("options"), "--dual"]
    rules.write_files(work / "in", fixture.old)
    report, output = rules.translate(work, "in", "out", *options)
    # --dual leaves a ROCm branch as it is, and so reports what the plain translation renames there.
    rules.check_findings(fixture, [each for each in report["findings"]
                                   if each["id"] != "left-in-rocm-branch" or "// finding:" in each["code"]])
    second, again = rules.translate(work, "out", "again", *options)
    rules.expect_same("a second run changes the output", output, again)
    if [each["id"] for each in second["findings"]] != [each["id"] for each in report["findings"]]:
        sys.exit("a second run has other findings")
    check_ptx(fixture, work, output, thorough)
    if thorough:
        check_rocm(fixture, work, report["findings"], options)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fixtures", type=Path, nargs="*")
    parser.add_argument("--thorough", action="store_true")
    arguments = parser.parse_args()
    require_compiler(NVCC)
    failures = tried = 0
    for path in arguments.fixtures or sorted((ROOT / "tests/rules").glob("*.diff")):
        fixture = rules.read_fixture(path)
        if any(word.startswith(OTHER_ROUTES) for word in fixture.setting("options")):
            continue
        tried += 1
        with tempfile.TemporaryDirectory(prefix="hipshift-test-", dir="/tmp") as work:
            try:
                check(fixture, Path(work), arguments.thorough)
            except SystemExit as problem:
                print(f"FAIL {path.stem}: {problem}", flush=True)
                failures += 1
    print(f"{tried - failures} of {tried} fixtures pass")
    sys.exit(1 if failures or not tried else 0)


main()
