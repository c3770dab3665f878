"""Players that know only the game file and what their own seat has seen."""
