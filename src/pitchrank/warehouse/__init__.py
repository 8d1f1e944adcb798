"""The private DuckDB file that the pipeline writes: the only copy of past snapshots."""
