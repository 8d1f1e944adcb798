"""From what each source claims to one list of matches. `reconcile.py` is the place to start."""
