"""Rating systems: matches in, ratings and forecasts out."""
