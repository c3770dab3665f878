"""Words values and conditions."""
