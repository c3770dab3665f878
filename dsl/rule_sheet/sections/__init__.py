"""The parts that a sheet is put together from."""
