"""The pages that open over the table: help, details and the result."""
