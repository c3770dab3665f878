"""Play by numbered prompts, for screen readers and pipes."""
