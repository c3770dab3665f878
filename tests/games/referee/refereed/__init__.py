"""A module for each game that OpenSpiel referees. Its `play(seed, variants)` plays one match in lock-step."""
