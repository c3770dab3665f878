"""Words routines as lists of steps."""
