"""The largest tables that are read. Past these, a file is refused before it costs much."""

MOST_LINES = 1_000_000
MOST_UNZIPPED_BYTES = 200_000_000
LONGEST_LINE = 10_000
LONGEST_FIELD = 200
MOST_TEAMS = 700
MOST_TOURNAMENTS = 5_000
REMEDY = "That is more than pitchrank takes: check that it is the right file, and undamaged"
