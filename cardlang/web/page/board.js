// Draws the board and the hand.
