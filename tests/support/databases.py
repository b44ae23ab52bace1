"""Tables put straight into a data folder, whether or not a server runs on it."""

from contextlib import closing

from icetable.server.storage import queries
from icetable.server.storage.database import open_for_writing
from tests.support.rooms import TOKEN, stored_table


def save_table(data, table, setup, steps=(), token=TOKEN):
    with closing(open_for_writing(data / "tables.sqlite")) as database, database:
        database.execute("BEGIN IMMEDIATE")
        queries.add_table(database, stored_table(setup, steps, table, token))


def run_sql(data, statement, *values):
    with closing(open_for_writing(data / "tables.sqlite")) as database:
        return database.execute(statement, values).fetchall()
