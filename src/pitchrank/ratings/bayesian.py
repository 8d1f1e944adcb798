"""What the systems written in Stan share: a quick fit at the mode, and a full one by NUTS."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

import pandas as pd

from pitchrank.errors import PitchrankError
from pitchrank.ratings import sampling, toolchain
from pitchrank.ratings.cmdstan import find_mode
from pitchrank.ratings.keys import content_key
from pitchrank.ratings.sampling import Effort, Fit, Problem, SamplerSettings
from pitchrank.ratings.system import Estimate, History, RatingSystem


class StanSystem(RatingSystem):
    """A system whose likelihood is a Stan program. A subclass states the problem and forecasts."""

    program: ClassVar[Path]
    effort: ClassVar[Effort]

    @abstractmethod
    def matches_used(self, history: History) -> pd.DataFrame:
        """The rows and columns of the matches that a fit depends on. The history has some."""

    @abstractmethod
    def problem(self, matches: pd.DataFrame, *, quick: bool) -> Problem:
        """The program's input. A quick fit must hold the variances, or its mode collapses them."""

    def effort_for(self, matches: pd.DataFrame) -> Effort:
        """The first attempt's effort, for a system that suits it to the matches."""
        return self.effort

    def prepare(self) -> None:
        """Install and compile what is missing, so that fits can then be fanned out."""
        toolchain.executable(self.program)

    def fit_key(self, history: History) -> str:
        """A hash of the matches used, the settings and the Stan source."""
        stan_source = toolchain.source(self.program)
        return content_key(self.model_dump_json(), stan_source, self._matches(history))

    def estimate(self, history: History) -> Estimate:
        problem = self.problem(self._matches(history), quick=True)
        estimate = problem.read(find_mode(self.program, problem.data, problem.inits))
        teams = estimate.teams.drop(columns="rating_sd", errors="ignore")
        return replace(estimate, teams=teams, draws=None)

    def sample(
        self,
        history: History,
        ranked: Collection[str],
        settings: SamplerSettings,
        warm_start: str | None = None,
    ) -> Fit:
        """Sample the posterior. The diagnostics watch the ratings of the `ranked` teams."""
        self.prepare()
        matches = self._matches(history)
        problem, effort = self.problem(matches, quick=False), self.effort_for(matches)
        return sampling.sample(self.program, problem, ranked, settings, effort, warm_start)

    def _matches(self, history: History) -> pd.DataFrame:
        if history.matches.empty:
            raise PitchrankError(
                f"There is no earlier match to fit {self.program.stem} to. Choose a later date."
            )
        return self.matches_used(history)
