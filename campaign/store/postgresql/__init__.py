"""The database that several servers can share. Importing from here needs psycopg."""
