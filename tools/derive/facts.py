"""What headers cannot tell, read from the files under data/. Each file explains its columns."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from model import Release, parse_release
from rows import read_columns

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Facts:
    spellings: list[tuple[re.Pattern[str], list[str]]]
    advice: list[tuple[re.Pattern[str], str]]
    notes: list[tuple[re.Pattern[str], str]]
    left_alone: list[re.Pattern[str]]
    added: list[tuple[re.Pattern[str], Release]]
    last_in: list[tuple[re.Pattern[str], Release]]

    @staticmethod
    def load() -> Facts:
        changes = [
            (change, re.compile(name), parse_release(release))
            for change, release, name in read_columns(DATA / "changes.txt")
        ]
        return Facts(
            [(re.compile(cuda), hip.split()) for cuda, hip in read_columns(DATA / "names.txt")],
            [(re.compile(name), text) for name, text in read_columns(DATA / "advice.txt")],
            [(re.compile(name), text) for name, text in read_columns(DATA / "notes.txt")],
            [re.compile(name) for name, _reason in read_columns(DATA / "left-alone.txt")],
            [(name, release) for change, name, release in changes if change == "added"],
            [(name, release) for change, name, release in changes if change == "last"],
        )

    def spellings_of(self, name: str) -> list[str] | None:
        """The listed counterparts: none at all if the list is empty, by convention if None."""
        for pattern, spellings in self.spellings:
            if match := pattern.fullmatch(name):
                return [match.expand(spelling) for spelling in spellings if spelling != "-"]
        return None

    def advice_for(self, name: str) -> str | None:
        return next((text for pattern, text in self.advice if pattern.match(name)), None)

    def note_for(self, name: str) -> str:
        return next((text for pattern, text in self.notes if pattern.fullmatch(name)), "")

    def leaves_alone(self, name: str) -> bool:
        return any(pattern.fullmatch(name) for pattern in self.left_alone)

    def added_in(self, hip_name: str) -> Release | None:
        return next((release for name, release in self.added if name.fullmatch(hip_name)), None)

    def last_release_of(self, hip_name: str) -> Release | None:
        return next((release for name, release in self.last_in if name.fullmatch(hip_name)), None)
