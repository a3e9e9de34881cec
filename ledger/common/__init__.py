"""What every floor uses: frozen values, text, names and progress."""
