"""Carry what one fit learnt about the posterior's shape over to the next."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError

from pitchrank.ratings.cmdstan import Chains, Variables

Labels = Mapping[str, Sequence[str] | None]
"""Every parameter in the order of declaration: a vector's labels, or None for a real.

The parameters must be unconstrained, so that their draws are the sampler's own coordinates.
"""

LEAST_SHARE_KNOWN = 0.9


class WarmStart(BaseModel):
    """A fit's step size, and the mean and variance of each parameter's elements by label."""

    step_size: float
    moments: dict[str, dict[str, tuple[float, float]]]

    @classmethod
    def after(cls, chains: Chains, labels: Labels) -> "WarmStart":
        moments = {}
        for name, elements in _elements(labels).items():
            draws = chains.draws[name].reshape(-1, len(elements))
            pairs = zip(draws.mean(axis=0), draws.var(axis=0), strict=True)
            moments[name] = dict(zip(elements, pairs, strict=True))
        return cls(step_size=chains.step_size, moments=moments)

    @classmethod
    def usable(cls, text: str | None, labels: Labels) -> "WarmStart | None":
        """The stored start, unless it is unreadable or knows too little of this problem."""
        try:
            start = cls.model_validate_json(text or "")
        except ValidationError:
            return None
        elements = _elements(labels)
        if not elements or elements.keys() != start.moments.keys():
            return None
        known = [label in start.moments[name] for name in elements for label in elements[name]]
        return start if np.mean(known) >= LEAST_SHARE_KNOWN else None

    def metric(self, labels: Labels) -> NDArray[np.float64]:
        return np.concatenate([variance for _, variance in self._aligned(labels).values()])

    def inits(self, labels: Labels, random: np.random.Generator) -> Variables:
        """A random point, so that chains start apart and R-hat keeps its meaning."""
        point = {
            name: random.normal(mean, np.sqrt(variance))
            for name, (mean, variance) in self._aligned(labels).items()
        }
        return {name: point[name][0] if labels[name] is None else point[name] for name in point}

    def _aligned(self, labels: Labels) -> dict[str, NDArray[np.float64]]:
        """Means and variances in today's order. A new element gets its parameter's medians."""
        aligned = {}
        for name, elements in _elements(labels).items():
            known = self.moments[name]
            typical = np.median(list(known.values()), axis=0)
            aligned[name] = np.array([known.get(label, typical) for label in elements]).T
        return aligned


def _elements(labels: Labels) -> dict[str, Sequence[str]]:
    named = {name: [""] if elements is None else elements for name, elements in labels.items()}
    return {name: elements for name, elements in named.items() if len(elements)}
