"""A list that is too large for the machine. Every player is invented."""

from ledger.store import log


def test_an_import_that_runs_out_of_memory_says_so_and_can_be_repeated(office, monkeypatch):
    path, append = office.list_file({1: 1800, 2: 1900}), log.append

    def append_and_run_out(*arguments, **options):
        append(*arguments, **options)
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(log, "append", append_and_run_out)
        assert "The memory ran out" in office.refused("list", "import", path, "--date", "2009-07-01")
    office.run("list", "import", path, "--date", "2009-07-01")
    assert office.ratings("2009-07-01") == {1: 1800, 2: 1900}
