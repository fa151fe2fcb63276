"""What the daemon and the commands both offer: named methods, with checked parameters."""
