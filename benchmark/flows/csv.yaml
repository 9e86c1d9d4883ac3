parameters:
  file: {type: string}
stages:
  lines: {type: source, file: "${file}"}
  loaded: {type: target, input: lines, connection: other, table: lineitem}
