description: A running total that starts again at a limit, which no window function can say
stages:
  lines: {type: source, connection: tpch, table: lineitem}
  packed:
    type: transformer
    input: lines
    variables:
      load:
        value: If load + l_quantity > 100 Then l_quantity Else load + l_quantity
        initial: 0
        type: decimal(15,2)
    propagate: true
    columns:
      load: load
  saved: {type: target, input: packed, connection: other, table: packed}
