"""The reference back end. It translates the core to Python, keeps the log, and traces each fault to its line."""
