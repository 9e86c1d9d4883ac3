description: TPC-H query 21, suppliers who kept orders waiting
parameters:
  nation_name: {type: string, default: SAUDI ARABIA}
stages:
  supplier: {type: source, connection: tpch, table: supplier}
  lineitem: {type: source, connection: tpch, table: lineitem}
  orders: {type: source, connection: tpch, table: orders}
  nation: {type: source, connection: tpch, table: nation}
  finished: {type: filter, input: orders, where: o_orderstatus = 'F'}
  lines: {type: join, inputs: [lineitem, finished], keys: [[l_orderkey, o_orderkey]]}
  marked:
    type: transformer
    input: lines
    columns:
      l_orderkey: l_orderkey
      l_suppkey: l_suppkey
      late_supplier: If l_receiptdate > l_commitdate Then l_suppkey Else SetNull()
  by_order:
    type: aggregator
    input: marked
    group_by: [l_orderkey]
    columns:
      several_suppliers: Min(l_suppkey) <> Max(l_suppkey)
      only_one_late: Min(late_supplier) = Max(late_supplier)
      s_suppkey: Min(late_supplier)
      late_lines: Count(late_supplier)
  kept_waiting: {type: filter, input: by_order, where: several_suppliers And only_one_late}
  one_nation: {type: filter, input: nation, where: n_name = nation_name}
  its_suppliers: {type: join, inputs: [supplier, one_nation], keys: [[s_nationkey, n_nationkey]]}
  blamed: {type: join, inputs: [kept_waiting, its_suppliers], keys: [s_suppkey]}
  counts: {type: aggregator, input: blamed, group_by: [s_name], columns: {numwait: Sum(late_lines)}}
  ordered: {type: sort, input: counts, by: [numwait desc, s_name]}
  shown: {type: head, input: ordered, rows: 100}
  answer: {type: target, input: shown, connection: tpch, table: answer_21, action: replace}
