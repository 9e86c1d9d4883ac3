description: Ten columns, two of which are checked against their types
stages:
  lines: {type: source, connection: tpch, table: lineitem}
  priced:
    type: transformer
    input: lines
    variables:
      net: l_extendedprice * (1 - l_discount)
    columns:
      line_id: l_orderkey * 10 + l_linenumber
      part: l_partkey
      supplier: l_suppkey
      net: {value: net, type: "decimal(15,2)"}
      gross: {value: net * (1 + l_tax), type: "decimal(15,2)"}
      size: If l_quantity > 25 Then 'large' Else 'small'
      status: l_returnflag:'-':l_linestatus
      days_late: DaysSinceFromDate(l_receiptdate, l_commitdate)
      shipped: l_shipdate
      remark: "DownCase(l_shipmode) : ': ' : Trim(l_comment, ' ', 'B')"
  saved: {type: target, input: priced, connection: other, table: priced}
