"""After any sequence of changes, a run that builds on earlier ones gives what a cold run gives."""

import json
import os
import random
import shutil
import subprocess

from harness import HIPSHIFT, Case, main

# SEEDS=50 tries more sequences than CI has time for.
SEEDS = range(int(os.environ.get("SEEDS", "2")))
STEPS = 14
FOLDERS = ["src", "src/sub", "first", "second"]
HEADERS = ["a.h", "b.h", "sub/c.h"]
FLAGS = [[], ["-DWIDE"], ["--", "-include", "forced.h"], ["--", "-isystem", "second"]]


class Sequence:
    """Changes a small C project at random. Its files often break each other."""

    def __init__(self, case, seed):
        self.case, self.chance, self.flags = case, random.Random(seed), []
        case.write({"forced.h": "\n", **{f"second/{name}": "typedef int real;\n" for name in HEADERS},
                    **{f"src/u{n}.c": self.text() for n in range(4)}})

    def text(self):
        header = self.chance.choice(HEADERS)
        lines = [f'#include "{header}"', f"#include <{header}>", f'#undef NAME\n#define NAME "{header}"\n#include NAME',
                 f'#if __has_include("{header}")\nextern real asked;\n#endif', "typedef int real;", "extern real value;",
                 "#ifdef WIDE\nextern wide other;\n#endif", "#ifdef OPTIONAL\ncudaError_t status;\n#endif",
                 f"extern int v{self.chance.randrange(99)};"]
        return "#pragma once\n" + "\n".join(self.chance.sample(lines, 3)) + "\n"

    def some_file(self):
        return self.chance.choice(sorted(path for folder in FOLDERS for path in (self.case.root / folder).glob("*.[ch]")))

    def step(self):
        """Makes one change, and tells whether git can see it."""
        chance, action = self.chance, self.chance.choice(["edit", "edit", "add", "add", "rename", "delete", "mode", "flags", "forced"])
        path = self.some_file()
        if action == "edit":
            path.write_text(self.text())
        elif action == "add":
            self.case.write({chance.choice([*HEADERS, f"u{chance.randrange(6)}.c"]): self.text()}, chance.choice(FOLDERS))
        elif action == "rename":
            target = self.case.root / chance.choice(FOLDERS) / path.name
            target.parent.mkdir(parents=True, exist_ok=True)
            path.rename(target)
        elif action == "delete" and path.name != "u0.c":
            path.unlink()
        elif action == "mode":
            path.chmod(chance.choice([0o600, 0o644, 0o755]))
        elif action == "forced":
            self.case.write({"forced.h": chance.choice(["\n", "typedef int real;\n", "typedef int wide;\n", "#error\n"])})
        elif action == "flags":
            self.flags = chance.choice(FLAGS)
        return action != "flags"


class Incremental(Case):
    def check(self, *words):
        done = subprocess.run([HIPSHIFT, "check", ".", "--format=json", "--depth=syntax", "-Ifirst", *words],
                              cwd=self.root, env=self.environment, capture_output=True, text=True, check=False)
        self.assertLess(done.returncode, 2, done.stderr)
        return json.loads(done.stdout)

    def translated(self, name):
        self.hipshift("translate", ".", "-o", self.home / name)
        return {path: (content, (self.home / name / path).stat().st_mode) for path, content in self.tree(self.home / name).items()}

    @staticmethod
    def verdicts(report):
        """Gives each unit's status, with the errors that block it."""
        return {unit["file"]: (unit["status"], [(each["file"], each["line"], each["message"])
                                                for each in report["findings"] if unit["file"] in each["blocks"]])
                for unit in report["units"]}

    def follow(self, sequence):
        self.commit()
        before = self.verdicts(self.check())
        for step in range(STEPS):
            git_sees_it = sequence.step()
            cold = self.check("--no-cache", *sequence.flags)
            if git_sees_it:
                compiled = self.verdicts(self.check("--changed-since=HEAD", *sequence.flags))
                now = self.verdicts(cold)
                self.assertEqual({unit: compiled.get(unit, before.get(unit)) for unit in now}, now, step)
            self.assertEqual(self.check(*sequence.flags), cold, step)
            shutil.rmtree(self.home / "fresh", ignore_errors=True)
            self.assertEqual(self.translated("kept"), self.translated("fresh"), step)
            before = self.verdicts(cold)
            self.git("add", "--all")
            self.git("commit", "--allow-empty", "--message=step")

    def test_sequences_of_changes(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.setUp()
                self.follow(Sequence(self, seed))


main("hipcc", "git")
