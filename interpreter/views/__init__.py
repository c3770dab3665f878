"""A position and its log as plain data, for one viewer."""
