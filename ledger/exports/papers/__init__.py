"""Letters, certificates and reports: each one HTML file that needs no other, and prints on A4."""
