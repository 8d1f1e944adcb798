"""Prefect flows. Each only wires steps together."""
