"""Card tables that are read from a CSV or .xlsx file."""
