"""Rule books, compared by how well each would have predicted the games of the ledger."""
