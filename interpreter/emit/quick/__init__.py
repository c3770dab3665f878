"""The emitters again, for code that only has to be fast: see interpreter/quick.py. They override what differs."""
