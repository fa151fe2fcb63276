"""What touches the operating system: folders, processes and start at login."""
