"""The nvcc script and `hipshift nvcc` read every flag of the table alike, and as nvcc does."""

import re

from harness import HIPSHIFT, ROCMS, ROOT, Case, main, need_compiler

SCRIPT = ROOT / "toolchain/nvcc"
# These stand for the compilers: each writes its words, one on each line, to a file of its name.
RECORDER = '#!/bin/sh\n[ "$1" != -show ] || exec echo g++ -I/mpi/include -lmpi\nprintf "%s\\n" "$@" >"$NOTES/${0##*/}.words"\n'


def rows(kind):
    lines = (ROOT / "toolchain/toolkit.txt").read_text().splitlines()
    return [[column.strip() for column in line.split("|")][1:] for line in lines if line.startswith(f"{kind} |")]


class Script(Case):
    def setUp(self):
        super().setUp()
        self.write({"a.cu": "", "b.c": ""})
        self.environment |= {"HIPSHIFT_HIPCC": self.program("hipcc", RECORDER), "HIP_ARCH": "gfx942"}

    def words(self, *command, of="hipcc"):
        self.execute(*command)
        return (self.home / f"{of}.words").read_text().splitlines()

    def test_both_readers_agree_on_every_flag(self):
        flags = []
        for name, short, kind, *rest in rows("flag"):
            hip = rest[0] if rest else ""
            # Those that choose what is made, or name files, can't all stand in one command.
            if kind == "refused" or re.search(r"--do-(?!not-fuse)|^-(E|o|x|M|I|i)|:-x", hip):
                continue
            values = {"plain": [None], "choice": re.findall(r"(\S+?):", hip)}.get(kind, ["3"])
            for value in ["all-warnings"] if name == "Werror" else values:
                flags += [f"--{name}", f"-{short}"] if value is None else [f"--{name}={value}", f"-{short}", value]
        ours = self.words(SCRIPT, *flags, "a.cu")
        theirs = self.words(HIPSHIFT, "nvcc", *flags, "a.cu")
        self.assertIn("-fgpu-flush-denormals-to-zero", ours)
        self.assertEqual([word for word in theirs if "/" not in word and word not in ("-include", "-Xarch_host")],
                         [word for word in ours if word not in ("a.cu", "-Xarch_host")])

    def test_lists_are_split_at_commas_that_are_not_protected(self):
        for program in ([SCRIPT], [HIPSHIFT, "nvcc"]):
            words = self.words(*program, "-c", "a.cu", "-DA=1,B=2", "-D", r"C=3\,4", '-DD="5,6"', "-DE(x,y)=x",
                               "-Xcompiler", '"-DF -DG",-DH')
            self.assertEqual([word for word in words if re.match("-D[A-H]", word)],
                             ["-DA=1", "-DB=2", "-DC=3,4", '-DD="5,6"', "-DE(x,y)=x", "-DF", "-DG", "-DH"])

    def test_a_wrapper_named_by_ccbin_compiles_host_code_and_lends_its_headers(self):
        wrapper = self.program("mpicxx", RECORDER)
        self.assertIn("-I/mpi/include", self.words(SCRIPT, "-ccbin", wrapper, "-c", "a.cu"))
        self.assertIn("b.c", self.words(SCRIPT, "-ccbin", wrapper, "-c", "b.c", of="mpicxx"))
        self.assertIn("-lhipfft", self.words(SCRIPT, "-ccbin", wrapper, "a.cu", "-lcufft_static", of="mpicxx"))

    def test_a_level_for_the_host_works_with_a_clang_that_has_one_for_both_sides(self):
        self.execute(*need_compiler(ROCMS["5.2"]).command("env", "-u", "HIPSHIFT_HIPCC", "HIP_ARCH=gfx90a", SCRIPT),
                     "-Xcompiler", "-O2", "-c", "a.cu")
        self.assertTrue((self.root / "a.o").exists())

    def test_nothing_is_linked_after_a_unit_fails(self):
        wrapper = self.program("mpicxx", RECORDER)
        self.execute(SCRIPT, "-ccbin", wrapper, "a.cu", status=1, env={"HIPSHIFT_HIPCC": "false"})
        self.assertFalse((self.home / "mpicxx.words").exists())

    def test_response_files_are_read(self):
        self.write({"flags": '-DA\r\n"-DB=a b" --fmad=false\r\n'})
        self.assertLessEqual({"-DA", "-DB=a b", "-ffp-contract=off"},
                             set(self.words(SCRIPT, "--options-file", "flags", "-c", "a.cu")))

    def test_what_rocm_lacks_is_refused_by_name(self):
        for flag, named in (("-optix-ir", "OptiX"), ("-lnppc", "nppc"), ("-rdc=maybe", "maybe"), ("@none", "none")):
            self.assertIn(named, self.execute(SCRIPT, "a.cu", flag, status=2).stderr)

    def test_flags_are_those_that_the_script_adds(self):
        flags = self.hipshift("flags").stdout
        self.assertEqual(flags, self.execute(SCRIPT, "--hip-flags").stdout)
        self.assertLessEqual(set(flags.split()), set(self.words(SCRIPT, "-c", "a.cu")))

    def test_sources_see_the_version_that_builds_see(self):
        major, minor, build = map(int, rows("version")[0][0].split("."))
        self.write({"a.cu": f"#if CUDART_VERSION != {major * 1000 + minor * 10} || __CUDACC_VER_MAJOR__ != {major} || "
                            f"__CUDACC_VER_MINOR__ != {minor} || __CUDACC_VER_BUILD__ != {build}\n#error\n#endif\n"})
        self.hipshift("nvcc", "-E", "a.cu", env={"HIPSHIFT_HIPCC": "", "HIP_ARCH": "gfx90a"})


main("hipcc", "g++")
