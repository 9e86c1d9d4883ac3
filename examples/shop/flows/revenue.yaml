description: Revenue by region, with orders from unknown countries set aside
parameters:
  since: {type: date, default: 2024-01-01}
stages:
  orders:    {type: source, file: data/orders.csv}
  countries: {type: source, file: data/countries.csv}
  recent:
    type: filter
    input: orders
    where: ordered_on >= since And status <> 'void'
  located:
    type: lookup
    input: recent
    references:
      - input: countries
        keys: {code: UpCase(country)}
        columns: [region]
        on_miss: reject
  priced:
    type: transformer
    input: located
    variables:
      net: price * (1 - discount)
    columns:
      region: region
      amount: {value: net, type: "decimal(15,2)"}
  totals:
    type: aggregator
    input: priced
    group_by: [region]
    columns: {revenue: Sum(amount), orders: Count()}
  report:  {type: target, input: totals, connection: local, table: revenue_by_region, action: replace}
  unknown: {type: target, input: located.rejects, file: out/unknown_country.csv}
