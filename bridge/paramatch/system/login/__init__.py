"""One module for each system's way of starting a program at login."""
