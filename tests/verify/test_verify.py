"""`verify`, against traces that were recorded on an NVIDIA GPU.

To record one again there, run `make` in programs/, and `hipshift record -o ../NAME.trace -- ./NAME`.
"""

import json
import re
from xml.etree import ElementTree

import jsonschema
from harness import ROOT, main, provokes
from simulating import HERE, Simulating

ASSORTED, UNSTEADY, SMOOTH = HERE / "assorted.trace", HERE / "unsteady.trace", ROOT / "examples/smooth.trace"

# A fault of another kind for each kernel: the text and its replacement, the launch, what the finding
# must say, and a part of its line.
PLANTED = [
    ("i < count", "i <= count", 1, "'scale', gives y[100] = 25.0099", "y[i] = factor"),
    ("distance = 16", "distance = 8", 2, "'warpSums', gives sums[0] = 703, where CUDA gave 1586", "sums[threadIdx.x] ="),
    ("__syncthreads();", "", 3, "'reverse', gives values[0] = ", "= tile[Count"),
    ("atomicAdd(&bins[values[threadIdx.x] % 8], 1U)", "++bins[values[threadIdx.x] % 8]", 4,
     "'histogram', gives bins[0] = 2, where", "++bins"),
    ("weights[2] * in", "weights[0] * in", 5, "'blur', gives blurred[1] = ", "blurred[i] ="),
    ("particle.speed.y +=", "particle.speed.z +=", 6, "'accelerate', leaves particles[0].speed.y at 2, where",
     "void accelerate"),
    ("column = 0", "column = 1", 7, "'addRows', leaves grid.rows[0][0] at 0, where CUDA gave 1", "void addRows"),
    ("__hmul2", "__hadd2", 8, "'square', gives pairs[1].x = 2, where CUDA gave 1", "__hadd2"),
    ("numbers[threadIdx.x] >>= 1", "numbers[threadIdx.x] = (std::make_unsigned_t<T>)numbers[threadIdx.x] >> 1", 10,
     "'halve<short>', gives numbers[4] = 32668, where CUDA gave -100", "make_unsigned_t"),
    ("sqrt(numbers[threadIdx.x])", "sqrt(fabs(numbers[threadIdx.x]))", 12, "'roots', gives numbers[0] = 1, where CUDA gave",
     "fabs"),
]


class Verifying(Simulating):
    def translate_program(self, name):
        self.translate({file: (HERE / "programs" / file).read_text() for file in (f"{name}.cu", "managed.h", "Makefile")})

    def translate_smooth(self):
        files = {path.name: path.read_text() for path in (ROOT / "examples/smooth").iterdir()}
        self.translate({**files, "smooth.cu": re.sub(r".*cudaDeviceSetLimit.*\n", "", files["smooth.cu"])})


class Kernels(Verifying):
    def test_a_right_translation_passes_at_both_widths(self):
        self.translate_program("assorted")
        for lanes, gpu in ("64", "gfx942"), ("32", "gfx1100"):
            report = self.verify(ASSORTED, "--lanes", lanes, "--", "./assorted")
            self.assertEqual(report["findings"], [])
            self.assertEqual(report["summary"]["launches"], {
                "device": f"the simulator's {gpu}", "same": 12, "different": 0, "set_apart": 0, "unrecorded": 0,
                "first_different": 0})
        jsonschema.validate(report, json.loads((ROOT / "docs/report.schema.json").read_text()))

    @provokes("result-differs")
    def test_each_planted_fault_is_named_at_its_launch_buffer_and_line(self):
        self.translate_program("assorted")
        for old, new, *_ in PLANTED:
            self.edit("out/assorted.cu", old, new)
        report = self.verify(ASSORTED, "--report=r.xml", "--report=r.html", "--report=r.txt", "--", "./assorted", status=1)
        for _, _, launch, said, line in PLANTED:
            with self.subTest(said):
                found = next(each for each in report["findings"] if each["message"].startswith(f"launch {launch},"))
                self.assertIn(said, found["message"])
                self.assertEqual((found["id"], found["file"], found["line"]),
                                 ("result-differs", "out/assorted.cu", self.line_of("out/assorted.cu", line)))
        # Each launch starts from the recorded data, so no fault spreads to the kernels that have none.
        self.assertIn("2 the same, 10 different, 0 set apart. The first to differ is launch 1.", self.read("r.txt"))
        self.assertEqual(ElementTree.fromstring(self.read("r.xml"))[0].get("failures"), "1")
        self.assertIn("<b>10</b>differ", self.read("r.html"))

    @provokes("set-apart")
    def test_what_may_rightly_differ_is_set_apart(self):
        self.translate_program("unsteady")
        report = self.verify(UNSTEADY, "--", "./unsteady")
        self.assertEqual({each["id"] for each in report["findings"]}, {"set-apart"})
        reasons = {re.search("'(.*?)'", each["message"])[1]: each["message"] for each in report["findings"]}
        expected = {"compact": "order", "residue": "last bits", "chaos": "last bits",
                    "stamp": "did not repeat", "draw": "rocRAND", "sample": "texture", "follow": "heap"}
        self.assertEqual(set(reasons), set(expected))
        for kernel, reason in expected.items():
            self.assertIn(reason, reasons[kernel])
        self.assertEqual((report["summary"]["launches"]["same"], report["summary"]["launches"]["unrecorded"]), (13, 2))

    def test_noise_does_not_hide_a_small_fault_and_the_tolerance_can(self):
        self.translate_program("unsteady")
        self.edit("out/unsteady.cu", "logf(value - 1)", "1.001F * logf(value - 1)")
        errors = [each for each in self.verify(UNSTEADY, "--", "./unsteady", status=1)["findings"] if each["id"] != "set-apart"]
        self.assertEqual([each["message"].split(", gives")[0] for each in errors], ["launch 3, of 'approximate'"])
        self.verify(UNSTEADY, "--tolerance=0.9", "--", "./unsteady")


class HostCode(Verifying):
    def findings_with(self, old, new, *words, status):
        self.translate_smooth()
        self.edit("out/smooth.cu", old, new)
        return {each["id"]: each["message"] for each in self.verify(SMOOTH, *words, "--", "./smooth", status=status)["findings"]}

    @provokes("host-differs", "exit-differs")
    def test_other_data_from_the_host_is_named(self):
        found = self.findings_with("= 3 * i", "= 4 * i", status=1)
        self.assertEqual(set(found), {"host-differs", "exit-differs"})
        self.assertIn("gives it in[1] = 4, where CUDA's had 3", found["host-differs"])
        self.assertIn("exits with 1, and with CUDA it exited with 0. It last printed: WRONG", found["exit-differs"])

    def test_too_few_blocks_are_named(self):
        found = self.findings_with("Samples / BlockSize", "Samples / BlockSize - 1", status=0)
        self.assertIn("gives it 31x1x1 blocks of 128x1x1 threads, where CUDA's had 32x1x1", found["host-differs"])

    def test_kernels_are_replayed_although_the_program_needs_what_is_not_simulated(self):
        self.translate_smooth()
        self.edit("out/smooth.cu", "float *in, *out;", "float *in, *out; hipGraph_t graph; hipGraphCreate(&graph, 0);")
        report = self.verify(SMOOTH, "--", "./smooth")
        self.assertEqual([(each["severity"], each["message"].split(": ")[1]) for each in report["findings"]],
                         [("warning", "hipGraphCreate is not simulated")])
        self.assertEqual(report["summary"]["launches"]["same"], 1)


class Traces(Verifying):
    @provokes("not-compared")
    def test_a_trace_of_another_program_never_passes(self):
        self.translate_smooth()
        findings = self.verify(ASSORTED, "--", "./smooth", status=1)["findings"]
        self.assertEqual([each["message"] for each in findings if each["severity"] == "error"],
                         ["none of its launches could be compared. It is a trace of `./assorted`"])

    def test_a_damaged_or_foreign_file_is_refused_before_the_build(self):
        whole = ASSORTED.read_bytes()
        flipped = whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:]
        for content, reason in ((b"", "no trace"), (b"\x89PNG\r\n", "no trace"), (whole[:-1], "its end is missing"),
                                (whole[:17], "its end is missing"), (flipped, "damaged, in the record at byte"),
                                (whole + whole[17:], "damaged"), (whole.replace(b"\n", b"\r\n"), "line ends"),
                                (whole.replace(b"trace 1", b"trace 2", 1), "has version 2")):
            self.write({"bad.trace": content})
            said = self.refusal("verify", "out", "--against=bad.trace", "--", "true")
            self.assertRegex(said, f"bad.trace: .*{reason}")
        self.assertIn("absent.trace: No such file", self.refusal("verify", "out", "--against=absent.trace", "--", "true"))


class OnAGpu(Verifying):
    """There is no AMD GPU here. mock_hip.cpp checks what a real runtime would be given."""

    def test_the_machines_gpu_runs_the_program_and_the_replay(self):
        self.translate_smooth()
        self.assertIn("no AMD GPU", self.in_rocm("verify", "out", "--against", self.copy(SMOOTH), "--on=gpu", "--", "true",
                                                 status=2).stderr)
        self.program("tools/amdgpu-arch", "#!/bin/sh\necho gfx90a\n")
        self.execute("g++", "-shared", "-fPIC", HERE / "mock_hip.cpp", "-o", "mock.so")
        rocm = self.home / "tools"
        script = self.home / "libexec/hipshift/simulator/find-rocm"
        script.write_text(script.read_text().replace("PATH=$found/bin:", f"PATH={rocm}:"))
        machine = {"LD_PRELOAD": str(self.root / "mock.so")}
        launches = self.verify(SMOOTH, "--", "./smooth", env=machine)["summary"]["launches"]
        self.assertEqual((launches["device"], launches["same"]), ("this machine's gfx90a", 1))
        findings = self.verify(SMOOTH, "--", "./smooth", env={**machine, "WRONG_AT": "77"}, status=1)["findings"]
        self.assertEqual([(each["line"], each["message"]) for each in findings],
                         [(self.line_of("out/smooth.cu", "out[i] ="),
                           "launch 1, of 'smooth', gives out[77] = -1, where CUDA gave 231")])

    def copy(self, path):
        self.write({path.name: path.read_bytes()})
        return path.name


main("g++")
