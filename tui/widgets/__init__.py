"""The parts of the screen that take the mouse."""
