"""A folder for each subject that reads ratings. No rating reads any of them."""
