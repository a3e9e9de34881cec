"""A rating list on its way out: as one file, or as a folder of files with a bulletin."""

from ledger.exports.files import KINDS, MEDIA_TYPES, Kind, file_name, list_file

__all__ = ["KINDS", "MEDIA_TYPES", "Kind", "file_name", "list_file"]
