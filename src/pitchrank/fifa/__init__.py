"""FIFA's own ranking: its formulas and rules, and what they project. None has a heavy import."""
