a checksum is the MD5 of the values in the order of their names, a bar after each:
  given:
    items:
      columns: {Name: string, amount: "decimal(5,2)", id: int32, day: date}
      rows: [[é😀, 1.50, 1, 2024-01-31], ["", null, 2, null]]
    single: {columns: {code: string}, rows: [["0402190691182"], [null]]}
  stages:
    most: {type: checksum, input: items, exclude: [id], text_column: hashed}
    shown: {type: copy, input: most, columns: [id, hashed, checksum]}
    chosen: {type: checksum, input: items, columns: [name, id], column: digest}
    digests: {type: copy, input: chosen, columns: [digest]}
    all: {type: checksum, input: single, null_text: ""}
  expect:
    shown:
      columns: {id: int32, hashed: string, checksum: string(32)}
      rows:
        - [1, '1.50|2024-01-31|é😀|', "49c613d4bddec17ff7a8ac7170c05a1e"]
        - [2, '\N|\N||', "404f7f3ba6cea8e4bde3f1f63a5af01b"]
    digests:
      columns: {digest: string(32)}
      rows: [["c022553ba9d547c0d58b879c7185d964"], ["09855e349714efe76cca846cbd22de39"]]
    all:
      columns: {code: string, checksum: string(32)}
      rows: [["0402190691182", "11dab83edaf431c9db8fdd3c1e8459b1"], [null, "b99834bc19bbad24580b3adfa04fb947"]]

a double among the columns keeps a checksum in the engine:
  given:
    items: {columns: {real: double}, rows: [[1.5]]}
  stages:
    stamped: {type: checksum, input: items}
  engine: {everywhere: [stamped]}
  because: as text
  expect:
    stamped: {columns: {real: double, checksum: string(32)}, rows: [[1.5, "4bfa3f6aadecde4201fce23cf12a6073"]]}
