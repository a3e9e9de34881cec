"""Unattended work: publication, backups, audits and mail. The library says what is due; this package says when."""
