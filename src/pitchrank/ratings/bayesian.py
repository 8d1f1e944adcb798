"""What a system with a Stan program adds: a posterior that is sampled weekly."""

from abc import abstractmethod
from collections.abc import Collection
from pathlib import Path
from typing import ClassVar

from pitchrank.ratings.history import History
from pitchrank.ratings.sequential import Checkpoint
from pitchrank.ratings.system import RatingSystem
from pitchrank.sampling import nuts, toolchain
from pitchrank.sampling.nuts import Fit, Problem, SamplerSettings


class Sampled(RatingSystem):
    """Either kind of system may be sampled. The draws give intervals, and never move a rating."""

    program: ClassVar[Path]

    @abstractmethod
    def problem(self, history: History, start: Checkpoint | None = None) -> Problem:
        """The program's input, for a history that has some matches.

        A sequential system that needs its own replay for this goes on from `start`.
        """

    def prepare(self) -> None:
        """Install CmdStan and compile the program, so that many fits can then run side by side."""
        toolchain.executable(self.program)

    def sample(
        self,
        history: History,
        ranked: Collection[str],
        settings: SamplerSettings,
        start: Checkpoint | None = None,
    ) -> Fit:
        """Sample the posterior. The diagnostics watch the ratings of the `ranked` teams."""
        self.prepare()
        return nuts.sample(self.program, self.problem(history, start), ranked, settings)
