"""The one write path, and users' files on their way to it."""
