"""Files that hold other files: saved mail, ZIP files and workbooks."""
