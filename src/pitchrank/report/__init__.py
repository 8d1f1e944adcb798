"""The static site that each publication writes."""
