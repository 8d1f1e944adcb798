"""Forecasts of real matches: the ledger of live ones, backtests, and their scores."""
