"""What every layer uses: frozen values, text, names and progress."""
