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

a miss continues or is dropped, and keys may be NULL, constant or of another type:
  given:
    items: {columns: {k: int32}, rows: [[1], [2], [null]]}
    prices:
      columns: {k: "decimal(3,1)", label: string not null}
      rows: [[1.0, one], [1.0, also one], [1.5, more], [null, unknown]]
  stages:
    continued: {type: lookup, input: items, references: [{input: prices, keys: [k], on_miss: continue}]}
    dropped: {type: lookup, input: items, references: [{input: prices, keys: [k], columns: [], on_miss: drop}]}
    nulls:
      type: lookup
      input: items
      references: [{input: prices, keys: [k], columns: {name: label, found: k}, nulls_match: true, on_miss: reject}]
    constant: {type: lookup, input: items, references: [{input: prices, keys: {k: 1.5}}]}
    keyless: {type: lookup, input: items, references: [{input: prices, keys: {}, columns: [label]}]}
  expect:
    continued: {columns: {k: int32, label: string}, rows: [[1, also one], [2, null], [null, null]]}
    dropped: {columns: {k: int32}, rows: [[1]]}
    nulls:
      columns: {k: int32, name: string, found: "decimal(3,1)"}
      rows: [[1, also one, 1.0], [null, unknown, null]]
    nulls.rejects:
      columns: {k: int32, error_code: string, error_text: string}
      rows: [[2, lookup_miss, no row of "prices" matches]]
    constant: {columns: {k: int32, label: string}, rows: [[1, more], [2, more], [null, more]]}
    keyless: {columns: {k: int32, label: string}, rows: [[1, unknown], [2, unknown], [null, unknown]]}

a reference can use what an earlier one found, and a row is rejected once:
  given:
    orders:
      columns: {id: int32, divisor: int32}
      key: [id]
      rows: [[1, 6], [2, 0], [3, 1], [4, 3], [0, 6]]
    customers: {columns: {number: int32, city: string}, rows: [[1, Oslo], [2, Atlantis]]}
    cities: {columns: {city: string, country: string}, rows: [[Oslo, Norway]]}
  stages:
    located:
      type: lookup
      input: orders
      references:
        - {input: customers, keys: {number: 6 / orders.divisor}, on_miss: reject}
        - {input: cities, keys: [city], on_miss: reject}
    places: {type: transformer, input: located, columns: {country: country, countdown: 10 - id}}
    earliest: {type: remove_duplicates, input: places, keys: [country]}
  expect:
    located:
      columns: {id: int32, divisor: int32, city: string, country: string}
      rows: [[0, 6, Oslo, Norway], [1, 6, Oslo, Norway]]
    located.rejects:
      columns: {id: int32, divisor: int32, error_code: string, error_text: string}
      rows:
        - [2, 0, division_by_zero, 'key "number": division by zero']
        - [3, 1, lookup_miss, no row of "customers" matches]
        - [4, 3, lookup_miss, no row of "cities" matches]
    earliest: {columns: {country: string, countdown: int64}, rows: [[Norway, 10]]}

by default a miss fails the run, though the reject link is used:
  given:
    orders: {columns: {shop: int32, code: string}, rows: [[1, a], [2, b], [1, null]]}
    known: {columns: {shop: int32, code: string}, rows: [[1, a]]}
  stages:
    checked: {type: lookup, input: orders, references: [{input: known, keys: [shop, code]}]}
  fails: 'no row of "known" matches, on 2 rows; sample value: "1, NULL"'
  expect:
    checked: {columns: {shop: int32, code: string}, rows: []}
    checked.rejects: {columns: {shop: int32, code: string, error_code: string, error_text: string}, rows: []}
