"""A check passes only if all that it should have compiled does compile. With the real hipcc."""

import json

from harness import HIPSHIFT, NEWEST, Case, main, need_compiler, places, provokes
from samples import statuses

GOOD, BAD = "typedef float real;\n", "typedef float scalar;\n"


def database(*commands):
    return json.dumps([{"directory": ".", "file": command.split()[-1], "command": command} for command in commands])


class NothingIsPassedOver(Case):
    def test_a_source_that_cannot_be_read_as_text_fails(self):
        self.write({"fine.c": "int fine;\n", "wide.cu": "int x;\n".encode("utf-16-le")})
        self.assertEqual(self.findings("check", ".", status=1), [("skipped-file", "wide.cu", 1)])

    def test_an_error_in_a_build_file_fails(self):
        self.write({"main.c": "int main(void) { return 0; }\n", "Makefile": "app:\n\tnvcc main.c -lnvjpeg\n"})
        self.assertEqual(self.findings("check", ".", status=1), [("build-not-translated", "Makefile", 2)])

    def test_each_command_of_a_file_is_tried(self):
        self.write({"a.c": "#ifdef WIDE\nmissing value;\n#endif\n",
                    "compile_commands.json": database("cc -c a.c", "cc -DWIDE -c a.c", "cc -c a.c")})
        self.assertEqual(self.compiled(".", "-p", ".", status=1), ["a.c", "a.c"])

    def test_a_source_that_its_includer_leaves_out_is_compiled_alone(self):
        self.write({"all.c": '#if 0\n#include "never.c"\n#endif\n#ifdef UNITY\n#include "maybe.c"\n#endif\n'
                             'typedef int own;\n#ifndef PLAIN\n#include "part.c"\n#endif\n',
                    "never.c": "missing a;\n", "maybe.c": "missing b;\n", "part.c": "own c;\n"})
        self.assertEqual(statuses(self.report("check", ".", status=1)),
                         {"all.c": "passed", "maybe.c": "failed", "never.c": "failed"})

    @provokes("not-checked")
    def test_nothing_to_compile_fails_and_no_baseline_accepts_it(self):
        self.write({"include/a.h": "int a;\n"})
        self.assertEqual(self.findings("check", "include", status=1), [("not-checked", "include", 1)])
        self.hipshift("check", "include", "--baseline=base.json", "--update-baseline", status=1)
        self.hipshift("check", "include/a.h")

    def test_a_database_that_names_a_lost_unit_fails_unless_the_build_makes_it(self):
        self.write({"a.c": "int a;\n", "renamed.c": "missing b;\n", "build/CMakeCache.txt": "",
                    "compile_commands.json": database("cc -c a.c", "cc -c old.c", "cc -c build/made/b.c")})
        self.assertEqual(self.findings("check", ".", "-p", ".", status=1), [("not-checked", "old.c", 1)])

    @provokes("compiler-warning")
    def test_warnings_that_mean_wrong_code_are_shown_and_others_are_not(self):
        self.write({"a.c": "int sums[4];\nint last(void) { return sums[4]; }\nvoid style(int a) { if (a = 1) {} }\n"})
        for _ in "cold", "cached":
            self.assertEqual(self.findings("check", ".", "--", "-Werror"), [("compiler-warning", "a.c", 2)])

    def test_a_name_that_hipcc_cannot_take_is_reported_as_that(self):
        self.write({"a\nb.c": "\nmissing a;\n"})
        self.assertEqual(self.findings("check", ".", status=1), [("not-checked", "a\nb.c", 1)])


class Cache(Case):
    def test_a_header_that_newly_comes_first_counts_however_it_is_reached(self):
        for name, words, environment in (("macro", ["-I", "macro/second"], {}),
                                         ("system", ["--", f"-isystem{self.home}/first", f"-isystem{self.home}/second"], {}),
                                         ("path", [], {"CPATH": f"{self.home}/early:{self.home}/second"})):
            with self.subTest(name):
                self.write({"a.c": '#define NAME "sub/own.h"\n#include NAME\nreal a;\n', "second/sub/own.h": GOOD}, name)
                self.write({"second/sub/own.h": GOOD, "first/keep": "", "early/keep": ""}, self.home)
                if name != "macro":
                    (self.root / name / "second/sub/own.h").unlink()
                self.hipshift("check", name, *words, env=environment)
                self.assertEqual(self.compiled(name, *words, env=environment), [])
                self.write({"sub/own.h": BAD}, {"macro": name, "system": self.home / "first", "path": self.home / "early"}[name])
                self.hipshift("check", name, *words, env=environment, status=1)

    def test_clangs_own_variable_for_flags_counts(self):
        self.write({"a.c": "#ifdef BREAK\n#error\n#endif\n"})
        self.hipshift("check", ".")
        self.hipshift("check", ".", env={"CCC_OVERRIDE_OPTIONS": "+-DBREAK"}, status=1)


class ChangedSince(Case):
    def start(self, files):
        self.write({"other.c": "int other;\n", **files})
        self.commit()

    def reached(self, *words, status=1):
        return self.compiled(".", "--changed-since=HEAD", "--no-cache", *words, status=status)

    def test_a_forced_header(self):
        self.start({"a.c": "real a;\n", "first.h": GOOD})
        self.write({"first.h": BAD})
        self.assertEqual(self.reached("--", "-include", "first.h"), ["a.c", "other.c"])

    def test_a_header_in_a_system_folder_of_the_projects(self):
        self.start({"src/a.c": "#include <own.h>\nreal a;\n", "vendor/own.h": GOOD, "src/b.c": "int b;\n"})
        self.write({"vendor/own.h": BAD})
        self.assertEqual(self.compiled("src", "--changed-since=HEAD", "--", "-isystem", "vendor", status=1), ["a.c"])

    def test_a_generated_header_whose_template_changes(self):
        self.start({"a.c": '#include "made/own.h"\nreal a;\n', "own.txt": GOOD, ".gitignore": "made\n", "made/own.h": GOOD})
        self.write({"own.txt": BAD, "made/own.h": BAD})
        self.assertEqual(self.reached(), ["a.c"])

    def test_a_header_that_is_only_asked_for(self):
        self.start({"a.c": '#if __has_include("switch.txt")\n#error\n#endif\n'})
        self.write({"switch.txt": ""})
        self.assertEqual(self.reached(), ["a.c"])

    def test_flags_from_a_build_file_but_not_prose(self):
        self.start({"a.c": "#ifdef WIDE\nmissing a;\n#endif\n", "flags.mk": "", ".gitignore": "*.json\n"})
        self.write({"README.md": "", "compile_commands.json": database("cc -DWIDE -c a.c")})
        self.assertEqual(self.reached("-p", ".", status=0), [])
        self.write({"flags.mk": "FLAGS = -DWIDE\n"})
        self.assertEqual(self.reached("-p", "."), ["a.c"])

    def test_a_source_that_is_no_longer_included(self):
        self.start({"a.c": GOOD + '#include "part.c"\n', "part.c": "real part;\n"})
        self.write({"a.c": GOOD})
        self.assertEqual(self.reached(), ["a.c", "part.c"])

    def test_deleted_settings_and_links_and_baseline_entries(self):
        self.write({"bad.c": "missing a;\n", "real/a.h": "\n"})
        (self.root / "alias").symlink_to("real")
        self.hipshift("check", ".", "--baseline=base.json", "--update-baseline")
        self.start({"hipshift.toml": ""})
        for name in "hipshift.toml", "alias":
            (self.root / name).unlink()
            self.assertEqual(self.reached(), ["bad.c", "other.c"])
            self.git("checkout", ".")
        self.write({"base.json": '{"baseline": 1, "findings": [], "failing_units": []}'})
        self.assertEqual(self.reached("--baseline=base.json"), ["bad.c", "other.c"])

    def test_a_unit_whose_translation_another_file_changes(self):
        self.start({"sum.cu": "__global__ void sum(float *p) { atomicAdd(p, 1.0f); }\n",
                    "memory.cu": "void get(void **p) { cudaMallocManaged(p, 4); }\n"})
        self.edit("memory.cu", "Managed", "")
        self.assertEqual(self.reached(*self.fake_hipcc(), status=0), ["memory.cu", "sum.cu"])


class Baseline(Case):
    def accept(self, files, *words, status=0):
        self.write(files)
        self.hipshift("check", ".", "--baseline=base.json", "--update-baseline", *words, status=status)

    def new(self, *words, status=1):
        return self.findings("check", ".", "--baseline=base.json", *words, status=status)

    def test_a_host_error_beside_a_known_device_error(self):
        hipcc = ["--hipcc", " ".join(need_compiler(NEWEST).command("hipcc")), "--depth=syntax"]
        self.accept({"a.cu": "__global__ void k(int *p) { *p = known; }\n"}, *hipcc)
        self.write({"a.cu": self.read("a.cu") + "#ifndef __CUDA_ARCH__\nint a = fresh;\n#endif\n"})
        self.assertEqual(self.new(*hipcc), [("compile-error", "a.cu", 3)])

    def test_a_second_error_on_a_reported_line(self):
        self.accept({"a.c": "void f(void) {\n  cudaGraphConditionalHandle h;\n}\n"})
        self.assertEqual(self.new(status=0), [])
        self.edit("a.c", ";", "; int a = fresh;")
        self.assertEqual(self.new(), [("compile-error", "a.c", 2)])

    def test_an_error_behind_a_known_missing_header_also_through_merge(self):
        self.accept({"a.c": '#include <absent.h>\n#include "../made/absent.h"\nabsent_type a;\n'})
        self.edit("a.c", "absent_type", "int fine;\nabsent_type")
        self.assertEqual(self.new(status=0), [])
        self.edit("a.c", "fine", "fine = fresh")
        self.assertEqual(self.new(), [("compile-error", "a.c", 3)])
        for n in 1, 2:
            self.execute("sh", "-c", '"$@"; true', "sh", HIPSHIFT,
                         "check", ".", f"--shard={n}/2", f"--report=../{n}.json")
        self.assertEqual(self.findings("merge", "../1.json", "../2.json", "--baseline=base.json", status=1),
                         [("compile-error", "a.c", 3)])

    def test_a_warning_that_becomes_an_error(self):
        self.accept({"a.c": "int sums[4];\nint last(void) { return sums[4]; }\n"})
        self.write({"hipshift.toml": '[severity]\ncompiler-warning = "error"\n'})
        self.assertEqual(self.new(), [("compiler-warning", "a.c", 2)])

    def test_one_fault_mended_and_a_like_one_added(self):
        self.accept({"a.c": "void f(int a) {\n  a = gap;\n}\nint between;\nvoid g(int b) {\n  b = 1;\n}\nint end;\n"})
        self.edit("a.c", "a = gap", "a = 1")
        self.edit("a.c", "b = 1", "b = gap")
        self.assertEqual(self.new(), [("compile-error", "a.c", 6)])

    def test_a_compiler_that_comes_to_no_verdict_is_never_accepted(self):
        self.accept({"slow.c": "// run: sleep 30\n", "mute.c": "// run: exit 3\n"}, "--timeout=1", *self.fake_hipcc(), status=1)
        self.assertNotIn(".c", self.read("base.json"))


class Merge(Case):
    def shard(self, n, *words, **options):
        self.hipshift("check", ".", f"--shard={n}/2", f"--report={self.home}/{n}.json", *self.fake_hipcc(), *words, **options)

    def merge(self, status):
        return places(self.report("merge", "../1.json", "../2.json", status=status)["findings"])

    def test_shards_must_share_their_sources_and_options_but_not_their_checkout(self):
        self.write({f"{n}.c": "int a;\n" for n in range(4)})
        self.shard(1)
        self.root = self.root.rename(self.home / "elsewhere")
        self.shard(2)
        self.assertEqual(self.merge(0), [])
        for words in ["-DX"], ["--rocm=6.4"], ["--", "-O1"]:
            self.shard(2, *words)
            self.assertIn("not shards of one run", self.refusal("merge", "../1.json", "../2.json"))
        self.write({"0.c": "long a;\n"})
        self.shard(2)
        self.refusal("merge", "../1.json", "../2.json")


main("hipcc", "git")
