"""The device headers compile without warnings as C++11, with hipcc and with a host compiler; and
the kernels of headers.hip become the instructions that their comments name."""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))
from machine import ROOT, require_tools

SOURCE = HERE / "headers.hip"
FLAGS = ["-std=c++11", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/include/hipshift/support"]


def main():
    hipcc = Path(*require_tools("hipcc"))
    hip = [hipcc, "--offload-arch=gfx90a", "-Wno-unused-command-line-argument", *FLAGS, SOURCE]
    subprocess.run([*hip, "--cuda-host-only", "-fsyntax-only"], check=True)
    subprocess.run(["c++", "-x", "c++", "-D__HIP_PLATFORM_AMD__", "-fsyntax-only", "-idirafter",
                    hipcc.resolve().parents[1] / "include", *FLAGS, SOURCE], check=True)
    assembly = subprocess.check_output([*hip, "--cuda-device-only", "-S", "-o", "-"], text=True)
    expectations = re.findall(r"// Becomes: (.*)\nKERNEL\((\w+)", SOURCE.read_text())
    assert expectations
    for wanted, kernel in expectations:
        body = assembly.split(f"\n{kernel}:")[1].split("s_endpgm")[0]
        found = re.findall(r"^\s*(v_\w+?)(?:_e32|_e64)?\s", body, re.MULTILINE)
        # The first instruction scales the thread's index.
        assert found[1:] == wanted.split(), f"{kernel} became {found}"


if __name__ == "__main__":
    main()
