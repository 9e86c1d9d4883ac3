a miss is rejected, and the first match by primary key wins:
  given:
    orders:
      columns: {id: int32, country: string}
      key: [id]
      rows: [[1, de], [2, xx], [3, null]]
    countries:
      columns: {place: int32, code: string, region: string}
      key: [place]
      rows: [[2, DE, Second], [1, DE, First], [3, null, Nowhere]]
  stages:
    located:
      type: lookup
      input: orders
      references: [{input: countries, keys: {code: UpCase(country)}, columns: [region], on_miss: reject}]
  expect:
    located:
      columns: {id: int32, country: string, region: string}
      rows: [[1, de, First]]
    located.rejects:
      columns: {id: int32, country: string, error_code: string, error_text: string}
      rows:
        - [2, xx, lookup_miss, no row of "countries" matches]
        - [3, null, lookup_miss, no row of "countries" matches]
