connections:
  local:
    url: jdbc:duckdb:warehouse.duckdb # made by the first run
  # shop:
  #   url: jdbc:postgresql://localhost:5432/shop
  #   user: etl
  #   password: ${env.SHOP_PASSWORD}
settings:
  mode: auto
