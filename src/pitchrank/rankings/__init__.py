"""From ratings to rankings: who is ranked, in what order, how surely, and why each has moved."""
