connections:
  warehouse:
    url: jdbc:duckdb:warehouse.duckdb

settings:
  mode: target
