"""`record`, with a mock of NVIDIA's driver. The traces beside this file come from a real one."""

import json
import struct

from harness import main
from simulating import HERE, Simulating


def records(trace):
    """Returns the kind and the JSON of each record that is no buffer's content, as docs/verify.md has them."""
    heading, rest = trace.split(b"\n", 1)
    assert heading == b"hipshift trace 1"
    found = []
    while rest:
        kind, length, _ = struct.unpack_from("<cQQ", rest)
        if kind != b"C":
            found.append((kind.decode(), json.loads(rest[17:17 + length])))
        rest = rest[17 + length:]
    return found


class Record(Simulating):
    def setUp(self):
        super().setUp()
        self.execute("g++", "-shared", "-fPIC", HERE / "mock_cuda.cpp", "-o", "libcuda.so.1")
        self.execute("g++", "-DPROGRAM", HERE / "mock_cuda.cpp", "-o", "app")
        self.environment["LD_LIBRARY_PATH"] = str(self.root)

    def test_launches_are_recorded_within_the_limits(self):
        said = self.hipshift("record", "-o", "a.trace", "--launches=2", "--size=1", "--", "./app").stderr
        *launches, (_, omitted), (_, run) = records((self.root / "a.trace").read_bytes())
        self.assertEqual([(each["number"], each["kernel"]) for _, each in launches], [(1, "steady"), (2, "steady"), (4, "unsteady")])
        self.assertEqual(omitted, {"beyond --launches": 1, "beyond --size": 1, "of libraries' kernels": 1})
        self.assertIn("left out: 1 beyond --size", said)
        self.assertEqual(run, {"command": ["./app"], "status": 0, "launches_of_kernel": 2, "bytes": 1 << 20})
        for _, launch in launches:
            buffer, variable = launch["buffers"]
            self.assertEqual(bytes.fromhex(launch["arguments"][0]), struct.pack("<Q", buffer["address"]))
            self.assertNotEqual(buffer["before"], buffer["after"])
            self.assertEqual((bool(buffer["again"]), variable["variable"]), (launch["kernel"] == "unsteady", "late"))

    def test_a_command_that_fails_is_recorded_and_said_to_fail(self):
        self.assertIn("exits with 2", self.hipshift("record", "-o", "a.trace", "--", "./app", "x", "y", status=1).stderr)
        self.assertEqual(records((self.root / "a.trace").read_bytes())[-1][1]["status"], 2)

    def test_without_a_launch_the_old_trace_stays(self):
        self.write({"a.trace": "old"})
        self.assertIn("no launch was recorded", self.refusal("record", "-o", "a.trace", "--", "true"))
        self.assertEqual(self.read("a.trace"), "old")
        self.assertIn("after --", self.refusal("record", "-o", "a.trace"))
        self.assertIn("there is no folder", self.refusal("record", "-o", "absent/a.trace", "--", "./app"))


main("g++")
