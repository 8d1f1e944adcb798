"""The arithmetic of each system's forecast. It needs only NumPy, so the quick commands share it."""
