"""Where the data comes from, and how its files are kept and read."""
