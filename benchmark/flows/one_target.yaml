settings: {mode: target}
stages:
  orders: {type: source, connection: tpch, table: orders}
  lines: {type: source, connection: tpch, table: lineitem}
  recent: {type: filter, input: orders, where: o_orderdate >= '1997-01-01'}
  sold: {type: join, inputs: [lines, recent], keys: [[l_orderkey, o_orderkey]]}
  priced:
    type: transformer
    input: sold
    columns: {mode: l_shipmode, net: l_extendedprice * (1 - l_discount)}
  modes: {type: aggregator, input: priced, group_by: [mode], columns: {net: Sum(net)}}
  by_mode: {type: target, input: modes, connection: tpch, table: by_mode, action: replace}
