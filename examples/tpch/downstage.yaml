# The TPC-H tables, under their usual names, in PostgreSQL or DuckDB.
connections:
  tpch:
    url: ${env.TPCH_URL}
settings:
  mode: target
