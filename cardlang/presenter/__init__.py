"""What any screen shows, and how picks become moves. It knows no screen."""
