"""The public site and the desk, and what they share: templates, wording and styles."""
