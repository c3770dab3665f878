"""What differs between languages, and the making of sentences in any of them."""
