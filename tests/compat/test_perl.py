"""hipify-perl: each flag, its streams and its exit codes."""

import os

from harness import HIPSHIFT, Case, main
from samples import BLAS, CUDA, HIP, LAUNCH, UNSUPPORTED

STATISTICS = """
[HIPIFY] info: file 'a.cu' statistics:
  CONVERTED refs count: 3
  TOTAL lines of code: 2
  WARNINGS: 0
[HIPIFY] info: CONVERTED refs by names:
  cudaFree => hipFree: 2
  cuda_runtime.h => hip/hip_runtime.h: 1
"""


class Perl(Case):
    def call(self, *words, **options):
        return self.hipshift("hipify-perl", *words, **options)

    def setUp(self):
        super().setUp()
        self.write({"a.cu": CUDA, "d/b.cu": CUDA, "k.cu": LAUNCH, "u.cu": UNSUPPORTED})

    def test_code_goes_to_stdout_file_after_file(self):
        done = self.call("a.cu", "d/b.cu")
        self.assertEqual((done.stdout, done.stderr), (HIP + HIP, ""))

    def test_called_through_a_link(self):
        os.symlink(HIPSHIFT, self.root / "hipify-perl")
        self.assertEqual(self.execute("./hipify-perl", "a.cu").stdout, HIP)

    def test_any_ending_and_any_bytes(self):
        self.write({"x.cu.in": CUDA, "y.bin": "\0\1"})
        self.assertEqual(self.call("x.cu.in", "y.bin", "a.cu").stdout, HIP + "\0\1" + HIP)

    def test_o_in_every_spelling(self):
        for words in (["-o=out"], ["-o", "out"], ["--o", "out"], ["--O=out"]):
            self.assertEqual(self.call("a.cu", *words).stdout, "")
            self.assertEqual(self.read("out"), HIP)
            os.remove(self.root / "out")

    def test_o_keeps_all_the_inputs(self):
        self.call("-o", "out", "a.cu", "d/b.cu")
        self.assertEqual(self.read("out"), HIP + HIP)

    def test_o_goes_through_a_link_and_into_a_pipe(self):
        os.symlink("real", self.root / "link")
        self.write({"real": ""})
        self.call("-o", "link", "a.cu")
        self.assertEqual(self.read("real"), HIP)
        os.mkfifo(self.root / "pipe")
        reader = os.open(self.root / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.call("-o", "pipe", "a.cu")
        self.assertEqual(os.read(reader, 999).decode(), HIP)

    def test_o_that_cannot_be_written(self):
        self.assertIn("no/out", self.call("-o", "no/out", "a.cu", status=2).stderr)

    def test_inplace(self):
        os.chmod(self.root / "a.cu", 0o640)
        self.assertEqual(self.call("-inplace", "a.cu", "./a.cu").stdout, "")
        self.assertEqual((self.read("a.cu"), self.read("a.cu.prehip")), (HIP, CUDA))
        self.assertEqual(os.stat(self.root / "a.cu").st_mode & 0o777, 0o640)

    def test_inplace_again_starts_from_the_backup(self):
        self.call("-inplace", "-hip-kernel-execution-syntax", "k.cu")
        self.assertNotIn("<<<", self.read("k.cu"))
        self.call("-inplace", "k.cu")
        self.assertIn("k<<<1, 2>>>(3)", self.read("k.cu"))
        self.assertEqual(self.read("k.cu.prehip"), LAUNCH)

    def test_inplace_again_keeps_edits(self):
        self.call("-inplace", "a.cu")
        self.write({"a.cu": HIP + "cudaEvent_t mine;\n"})
        self.assertIn("a.cu.prehip", self.call("-inplace", "a.cu").stderr)
        self.assertEqual(self.read("a.cu"), HIP + "hipEvent_t mine;\n")
        self.assertEqual(self.read("a.cu.prehip"), CUDA)

    def test_inplace_with_no_output_leaves_the_file(self):
        for flag in ("-no-output", "-examine"):
            self.call("-inplace", flag, "a.cu")
            self.assertEqual(self.read("a.cu"), CUDA)

    def test_inplace_beats_o(self):
        self.assertIn("no effect", self.call("-inplace", "-o=out", "a.cu").stderr)
        self.assertNotIn("out", self.files())

    def test_no_output(self):
        self.assertEqual(self.call("-no-output", "a.cu").stdout, "")

    def test_print_stats_and_examine(self):
        done = self.call("-print-stats", "a.cu")
        self.assertEqual((done.stdout, done.stderr), (HIP, STATISTICS))
        done = self.call("-examine", "a.cu")
        self.assertEqual((done.stdout, done.stderr), ("", STATISTICS))

    def test_total_of_several_files(self):
        self.write({"plain.h": "int x;\n"})
        text = self.call("-examine", "a.cu", "d/b.cu", "plain.h", "u.cu").stderr
        self.assertNotIn("plain.h", text)
        self.assertIn(
            "file 'GLOBAL' statistics:\n  CONVERTED refs count: 7\n  TOTAL lines of code: 7\n"
            "  WARNINGS: 1\n",
            text,
        )

    def test_warnings_whitelist_and_quiet_warnings(self):
        self.write({"m.cu": "\nvoid g() { cudaMine(cudaMine); } // cudaNot\n"})
        listed, leftover = self.call("u.cu", "m.cu").stderr.splitlines()
        self.assertRegex(listed, r"^  u.cu:2: warning: 'cudaGraphicsEGLRegisterImage'")
        self.assertEqual(leftover, "  warning: m.cu:#2 : void g() { cudaMine(cudaMine); } // cudaNot")
        self.assertEqual(self.call("-whitelist=x,cudaMine", "u.cu", "m.cu").stderr, listed + "\n")
        self.assertEqual(self.call("-whitelist", "cudaGraphicsEGLRegisterImage", "u.cu").stderr, "")
        for flag in ("-quiet-warnings", "--quiet"):
            self.assertEqual(self.call(flag, "u.cu", "m.cu").stderr, "")

    def test_exclude_files(self):
        done = self.call("-exclude-files=x,a.cu,b.cu", "a.cu", "d/b.cu")
        self.assertEqual((done.stdout, done.stderr), (HIP, "Skipping the excluded file: a.cu\n"))

    def test_exclude_dirs_is_not_recursive(self):
        done = self.call(f"-exclude-dirs={self.root}", "k.cu", "d/b.cu")
        self.assertEqual(done.stdout, HIP)
        self.assertIn("k.cu", done.stderr)

    def test_launch_syntax(self):
        hip, cuda = "-hip-kernel-execution-syntax", "-cuda-kernel-execution-syntax"
        self.assertIn("k<<<1, 2>>>(3)", self.call(cuda, "k.cu").stdout)
        self.assertIn("hipLaunchKernelGGL(k, 1, 2, 0, 0, 3)", self.call(hip, cuda, "k.cu").stdout)

    def test_roc(self):
        self.write({"b.cpp": BLAS})
        self.assertIn("hipblasDestroy(h)", self.call("b.cpp").stdout)
        self.assertIn("(rocblas_handle h) { rocblas_destroy_handle(h)", self.call("-roc", "b.cpp").stdout)

    def test_miopen(self):
        self.write({"n.cpp": "#include <cudnn.h>\ncudnnHandle_t h;\n"})
        done = self.call("-miopen", "n.cpp")
        self.assertEqual((done.stdout, done.stderr), ("#include <miopen/miopen.h>\nmiopenHandle_t h;\n", ""))

    def test_experimental_gets_a_note(self):
        done = self.call("-experimental", "a.cu")
        self.assertEqual(done.stdout, HIP)
        self.assertIn("experimental has no effect", done.stderr)

    def test_help_and_version_go_to_stderr(self):
        for flag, text in (("-help", "-exclude-dirs=DIR"), ("--version", "HIP version ")):
            done = self.call(flag)
            self.assertEqual(done.stdout, "")
            self.assertIn(text, done.stderr)

    def test_bad_flags_are_named_and_exit_0(self):
        for flag, text in (
            ("-frob", "Unknown option: frob"),
            ("-ex", "ambiguous (examine, exclude-dirs"),
            ("-roc=1", "roc does not take"),
            ("-o", "o requires an argument"),
        ):
            done = self.call("a.cu", flag)
            self.assertEqual(done.stdout, HIP)
            self.assertIn(text, done.stderr)

    def test_no_file_and_a_missing_one(self):
        self.assertEqual(self.call().stdout, "")
        done = self.call("a.cu", "gone.cu", "d/b.cu", status=2)
        self.assertEqual(done.stdout, HIP)
        self.assertIn("could not open gone.cu", done.stderr)
        self.call("d", status=2)

    def test_a_name_after_two_dashes(self):
        self.write({"-x.cu": CUDA})
        self.assertEqual(self.call("--", "-x.cu").stdout, HIP)

    def test_what_a_header_declares_is_known(self):
        own = "inline int cudaFree(int) { return 0; }\n"
        self.write({"own.h": own, "c.cpp": '#include "own.h"\nint x = cudaFree(1);\n'})
        self.assertIn("cudaFree(1)", self.call("c.cpp").stdout)

    def test_cuda_names_in_a_branch_for_rocm(self):
        branches = "#ifdef __HIP_PLATFORM_AMD__\n{}\n#else\ncudaEvent_t e;\n#endif\n"
        self.write({"r.h": branches.format("cudaStream_t s; __nv_fp8_e4m3 p;")})
        done = self.call("r.h")
        self.assertEqual(done.stdout, branches.format("hipStream_t s; __nv_fp8_e4m3 p;"))
        self.assertRegex(done.stderr, r"^  r.h:2: warning: '__nv_fp8_e4m3'.*\[rocm-branch-name\]\n$")

    def test_the_config_file_is_read(self):
        self.write({"hipshift.toml": 'rocm = "frob"\n'})
        self.assertIn("hipshift.toml", self.call("a.cu", status=2).stderr)


main()
