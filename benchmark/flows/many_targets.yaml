settings: {mode: target}
stages:
  orders: {type: source, connection: tpch, table: orders}
  lines: {type: source, connection: tpch, table: lineitem}
  recent: {type: filter, input: orders, where: o_orderdate >= '1997-01-01'}
  sold: {type: join, inputs: [lines, recent], keys: [[l_orderkey, o_orderkey]]}
  priced:
    type: transformer
    input: sold
    columns:
      mode: l_shipmode
      day: o_orderdate
      clerk: o_clerk
      priority: o_orderpriority
      net: l_extendedprice * (1 - l_discount)
  modes: {type: aggregator, input: priced, group_by: [mode], columns: {net: Sum(net)}}
  days: {type: aggregator, input: priced, group_by: [day], columns: {net: Sum(net)}}
  clerks: {type: aggregator, input: priced, group_by: [clerk], columns: {net: Sum(net)}}
  priorities: {type: aggregator, input: priced, group_by: [priority], columns: {net: Sum(net)}}
  by_mode: {type: target, input: modes, connection: tpch, table: by_mode, action: replace}
  by_day: {type: target, input: days, connection: tpch, table: by_day, action: replace}
  by_clerk: {type: target, input: clerks, connection: tpch, table: by_clerk, action: replace}
  by_priority: {type: target, input: priorities, connection: tpch, table: by_priority, action: replace}
