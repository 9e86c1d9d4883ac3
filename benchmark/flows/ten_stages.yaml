settings: {mode: target}
stages:
  orders: {type: source, connection: tpch, table: orders}
  customer: {type: source, connection: tpch, table: customer}
  nation: {type: source, connection: tpch, table: nation}
  recent: {type: filter, input: orders, where: o_orderdate >= '1997-01-01'}
  bought: {type: join, inputs: [recent, customer], keys: [[o_custkey, c_custkey]]}
  located:
    type: lookup
    input: bought
    references: [{input: nation, keys: {n_nationkey: c_nationkey}, columns: [n_name]}]
  priced:
    type: transformer
    input: located
    columns:
      nation: n_name
      amount: {value: o_totalprice * 1.2, type: "decimal(15,2)"}
  totals: {type: aggregator, input: priced, group_by: [nation], columns: {amount: Sum(amount)}}
  ordered: {type: sort, input: totals, by: [amount desc]}
  report: {type: target, input: ordered, connection: tpch, table: report, action: replace}
