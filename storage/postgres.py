"""PostgreSQL through psycopg, whose libpq reads an address and secures it exactly as psql does."""

import os
import re
import ssl
from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import quote, unquote

import psycopg
import sqlalchemy as sa
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

from storage.database import Database
from storage.errors import Damaged, Locked, Stale, Unavailable


class PostgreSQL(Database):
    SILENCE_SECONDS: float = 60
    """After this, it ends a transaction. A dead machine's would lock its league for hours."""

    _begin_reading = ("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",)
    # A commit first moves its league's version, and that row's lock orders the writers.
    _begin_writing = ()
    _lock_schema = ("SELECT pg_advisory_xact_lock(hashtext('rankbot schema'))",)

    def __init__(self, address: str) -> None:
        given = parameters(address, self.WAIT_SECONDS, self.SILENCE_SECONDS)
        user, host, name = (given.get(part, "") for part in ("user", "host", "dbname"))
        super().__init__(
            f"postgresql://{user}@{host}/{name}",
            sa.URL.create("postgresql+psycopg"),
            pool_pre_ping=True,
            use_native_hstore=False,
            connect_args=given,
        )
        sa.event.listen(self._engine, "connect", self._configure, insert=True)

    def _configure(self, connection: Any, record: Any) -> None:
        settings = (
            f"lock_timeout = {1000 * self.WAIT_SECONDS:.0f}",
            f"statement_timeout = {1000 * self.SILENCE_SECONDS:.0f}",
            f"idle_in_transaction_session_timeout = {1000 * self.SILENCE_SECONDS:.0f}",
            "synchronous_commit = on",
        )
        cursor = connection.cursor()
        cursor.execute("SELECT pg_backend_pid()")
        if cursor.fetchone()[0] == connection.info.backend_pid:
            cursor.execute("; ".join(f"SET {each}" for each in settings))
        else:
            # A pooler such as PgBouncer has made up the id. It lends a session for one
            # transaction, so no setting or prepared statement outlasts that.
            connection.prepare_threshold = None
            local = "; ".join(f"SET LOCAL {each}" for each in settings)
            record.info["before_each_transaction"] = (local,)
        cursor.close()
        connection.commit()

    async def verify(self) -> None:
        right = "has_schema_privilege(current_schema(), 'CREATE')"
        if await self.revision():
            right = "has_table_privilege('leagues', 'UPDATE')"
        query = f"SELECT {right} AND current_setting('transaction_read_only') = 'off'"
        if not (await self.rows(sa.text(query)))[0][0]:
            raise Unavailable("this user may not write to it")

    def _failure(self, error: sa.exc.DBAPIError) -> Exception:
        return _failure(error.orig, error.connection_invalidated)


def parameters(address: str, wait_seconds: float, silence_seconds: float) -> dict[str, Any]:
    """What the address says, over our defaults."""
    rest = address.partition("://")[2]
    # Generated passwords hold / and %, and are pasted in as they are.
    rest = re.sub(r"^([^:/@]*:)([^@]*)@", lambda m: f"{m[1]}{quote(unquote(m[2]), '')}@", rest)
    try:
        given = conninfo_to_dict(f"postgresql://{rest}")
    except psycopg.Error as error:
        # libpq's other messages quote the address, password and all.
        unknown = re.search(r'invalid URI query parameter: "\w+"', str(error))
        raise Unavailable("its URL cannot be read", unknown and unknown[0]) from None
    is_systems = given.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system"
    if is_systems and (authorities := ssl.get_default_verify_paths().cafile):
        # The OpenSSL that comes with psycopg does not know where this system keeps them.
        os.environ.setdefault("SSL_CERT_FILE", authorities)
    return {
        "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", round(wait_seconds)),
        "keepalives_idle": round(wait_seconds) or 1,
        "tcp_user_timeout": round(1000 * silence_seconds),
        "client_encoding": "utf8",
        **given,
    }


def _failure(error: BaseException | None, is_cut_off: bool) -> Exception:
    state = getattr(error, "sqlstate", None)
    if isinstance(error, psycopg.IntegrityError):
        return Stale()
    if state in ("XX001", "XX002"):
        return Damaged(error)
    if state == "55P03":
        return Locked(error)
    if state == "53100":
        return Unavailable("its disk is full", error)
    is_unreachable = is_cut_off or (isinstance(error, psycopg.OperationalError) and not state)
    return Unavailable("it cannot be reached" if is_unreachable else "it refused", error)


def copy_rows(
    connection: Any, table: str, names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(
        sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, names))
    )
    try:
        with connection.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:
        raise _failure(error, connection.broken) from error
