// Draws the prompt.
