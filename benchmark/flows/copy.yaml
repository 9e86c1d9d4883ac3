stages:
  lines: {type: source, connection: tpch, table: lineitem}
  copied: {type: target, input: lines, connection: other, table: lineitem}
