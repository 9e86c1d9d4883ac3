settings: {mode: target}
stages:
  incoming: {type: source, connection: tpch, table: incoming}
  merged:
    type: target
    input: incoming
    connection: tpch
    table: ledger
    write: upsert
    checks: [{unique: [o_orderkey]}]
  refused: {type: target, input: merged.rejects, connection: tpch, table: refused}
