description: Each customer's latest order
stages:
  orders: {type: source, file: data/orders.csv}
  newest_first: {type: sort, input: orders, by: [ordered_on desc]}
  latest: {type: remove_duplicates, input: newest_first, keys: [customer]}
  labelled:
    type: transformer
    input: latest
    columns:
      customer: customer
      ordered: DateToString(ordered_on, '%d %mmm %yyyy')
      size: If price >= 100 Then 'large' Else 'small'
  report: {type: target, input: labelled, connection: local, table: latest_orders, action: replace}
