description: TPC-H query 5, local supplier volume
parameters:
  region_name: {type: string, default: ASIA}
  start: {type: date, default: 1994-01-01}
stages:
  customer: {type: source, connection: tpch, table: customer}
  orders: {type: source, connection: tpch, table: orders}
  lineitem: {type: source, connection: tpch, table: lineitem}
  supplier: {type: source, connection: tpch, table: supplier}
  nation: {type: source, connection: tpch, table: nation}
  region: {type: source, connection: tpch, table: region}
  one_region: {type: filter, input: region, where: r_name = region_name}
  its_nations: {type: join, inputs: [nation, one_region], keys: [[n_regionkey, r_regionkey]]}
  one_year:
    type: filter
    input: orders
    where: o_orderdate >= start And o_orderdate < DateOffsetByComponents(start, 1, 0, 0)
  ordered_by: {type: join, inputs: [one_year, customer], keys: [[o_custkey, c_custkey]]}
  lines: {type: join, inputs: [lineitem, ordered_by], keys: [[l_orderkey, o_orderkey]]}
  supplied_locally:
    type: join
    inputs: [lines, supplier]
    keys: [[l_suppkey, s_suppkey], [c_nationkey, s_nationkey]]
  named:
    type: lookup
    input: supplied_locally
    references:
      - {input: its_nations, keys: {n_nationkey: s_nationkey}, columns: [n_name], on_miss: drop}
  volume:
    type: aggregator
    input: named
    group_by: [n_name]
    columns:
      revenue: Sum(l_extendedprice * (1 - l_discount))
  ordered: {type: sort, input: volume, by: [revenue desc]}
  answer: {type: target, input: ordered, connection: tpch, table: answer_5, action: replace}
