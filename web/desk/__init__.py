"""The desk, where organisers, officers and the chairman sign in and do their own part."""
