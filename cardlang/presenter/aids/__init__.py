"""What helps a player to learn and to choose: tips, hints, a sorted hand, typed numbers and a paced opening."""
