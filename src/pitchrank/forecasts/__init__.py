"""Walk-forward backtests, and the scores that compare their forecasts."""
