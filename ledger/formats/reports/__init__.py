"""Tournament reports in every other form, and the sheets that go with them."""
