"""`run`."""

from pathlib import Path

import click

from cli.scheduler import every_option
from cli.serve import Site, listening, serving
from cli.support.connect import open_ledger
from cli.support.folder import use_folder
from ledger import overview

PORT_TAKEN = "If this folder's service is running already, leave it at that. Otherwise change `port` in its settings."


@click.command("run")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@every_option
def command(folder: Path, every: int) -> None:
    """Run the federation whose folder `setup` made: site, desk, publication, backups, the nightly audit and mail.

    It goes on until SIGTERM or Ctrl-C, and starts the same way after a crash. The log goes to standard error.

    \b
    Example:
      rating-ledger run /srv/ratings
    """
    from scheduler import service
    from scheduler.jobs import Jobs
    from scheduler.logs import log, logging_to_stderr
    from scheduler.settings import require_mail_password
    from web.desk.service import Service

    settings = use_folder(folder)
    require_mail_password(settings)
    ledger = open_ledger()
    # The port is taken first, so that a second copy stops before it has done anything.
    with listening("127.0.0.1", settings.port, PORT_TAKEN) as listener, logging_to_stderr(ledger.clock):
        jobs, clubs = Jobs(ledger, settings), settings.show_childrens_clubs
        fees, mail_link = overview.FeeRates(**dict(settings.fees)), jobs.links.post if jobs.links else None
        desk = Service(clubs, fees, jobs.back_up_before, mail_link)
        site = Site(settings.name, settings.address, settings.contact, settings.signing_key, clubs, desk)
        with service.stop_signals() as signals, serving(site, ledger, listener):
            log.info("Started on %s. Serving %s from 127.0.0.1:%s.", ledger.database.name, site.address, settings.port)
            if not settings.mail:
                log.warning("The settings name no mail server, so messages and alerts show only on the desk.")
            service.keep_calling(jobs.all(), jobs.rounds, every, signals)
        log.info("Stopped.")
