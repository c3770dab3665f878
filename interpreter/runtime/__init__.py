"""What compiled rules call as they run: card movement, control flow, decisions and trading."""
