"""FIFA's own formulas, restarted from each official release. They need no heavy import."""
