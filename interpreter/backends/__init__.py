"""Each back end translates the lowered core into code that runs."""
