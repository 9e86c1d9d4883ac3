each statistic follows its formula, with no value, one and several:
  given:
    marks:
      columns: {id: int32, g: string, x: int32}
      key: [id]
      rows:
        - [1, a, null]
        - [2, a, 7]
        - [3, a, 1]
        - [4, a, 1]
        - [5, a, 3]
        - [6, a, null]
        - [7, one, -5]
        - [8, none, null]
        - [9, null, 2]
        - [10, null, -2]
        - [11, null, 0]
  stages:
    places:
      type: aggregator
      input: marks
      group_by: [g]
      columns:
        different: CountDistinct(x)
        missing: CountMissing(x)
        weights: SumOfWeights(x)
        first: First(x)
        last: Last(x)
        last_id: Last(id)
        median: {value: Median(x), type: "decimal(5,2)"}
        range: Range(x)
    spreads:
      type: aggregator
      input: marks
      group_by: [g]
      columns:
        uss: SumOfSquares(x)
        css: CorrectedSumOfSquares(x)
        var: Variance(x)
        whole: {value: Variance(x), variance: population}
        std: StdDev(x)
        ste: StdErr(x)
        cv: CoefficientOfVariation(x)
  expect:
    places:
      columns: {g: string, different: int64, missing: int64, weights: int64, first: int32, last: int32, last_id: int32, median: "decimal(5,2)", range: int64}
      rows:
        - [a, 3, 2, 4, 7, 3, 6, 2, 6]
        - [one, 1, 0, 1, -5, -5, 7, -5, 0]
        - [none, 0, 1, 0, null, null, 8, null, null]
        - [null, 3, 0, 3, 2, 0, 11, 0, 4]
    spreads:
      columns: {g: string, uss: double, css: double, var: double, whole: double, std: double, ste: double, cv: double}
      rows:
        - [a, 60, 24, 8, 6, 2.8284271247461903, 1.4142135623730951, 94.28090415820634]
        - [one, 25, 0, null, 0, null, null, null]
        - [none, null, null, null, null, null, null, null]
        - [null, 8, 8, 4, 2.6666666666666665, 2, 1.1547005383792515, null]

variance loses nothing to a large mean, and medians are exact:
  given:
    large:
      columns: {whole: int64, exact: "decimal(38,10)", real: double, same: double, wide: int64}
      rows:
        - [9223372036854775805, 1000000000000000000000000.25, 1000000000000001, 0.1, -9223372036854775808]
        - [9223372036854775806, 1000000000000000000000000.50, 1000000000000002, 0.1, 9223372036854775807]
        - [9223372036854775807, 1000000000000000000000000.75, 1000000000000003, 0.1, null]
  stages:
    spread:
      type: aggregator
      input: large
      columns:
        whole: Variance(whole)
        exact: Variance(exact)
        real: Variance(real)
        same: Variance(same)
        wide: {value: StdDev(wide), variance: population}
        middle: {value: Median(whole), where: whole > 9223372036854775805, type: "decimal(20,1)"}
        middle_real: Median(real)
    nothing: {type: filter, input: large, where: whole < 0}
    empty: {type: aggregator, input: nothing, columns: {v: Variance(real), m: Median(real)}}
  expect:
    spread:
      columns: {whole: double, exact: double, real: double, same: double, wide: double, middle: "decimal(20,1)", middle_real: double}
      rows: [[1, 0.0625, 1, 0, 9223372036854775808, 9223372036854775806.5, 1000000000000002]]
    empty: {columns: {v: double, m: double}, rows: []}

spreads of infinities are NaN, and text is read as a number before it is ranged:
  given:
    odd:
      columns: {g: int32, x: double, f: float, text: string}
      rows: [[1, 1, 0.5, "9"], [1, Infinity, 1.5, "10"], [2, NaN, 1, "1"], [2, 1, 1, null], [2, 2, null, "1"]]
  stages:
    spread:
      type: aggregator
      input: odd
      group_by: [g]
      columns:
        std: StdDev(x)
        median: Median(x)
        f: Variance(f)
        range: {value: Range(text), type: int32}
        none: {value: Variance(NULL), where: g = 1}
  expect:
    spread:
      columns: {g: int32, std: double, median: double, f: double, range: int32, none: double}
      rows: [[1, NaN, Infinity, 0.5, 1, null], [2, NaN, 2, 0, 0, null]]

first and last follow a sort, and break ties on the other columns:
  given:
    visits:
      columns: {day: date, page: string, paid: boolean, token: binary}
      rows:
        - [2024-01-02, a, true, "01"]
        - [2024-01-02, B, false, "02"]
        - [2024-01-01, b, null, "03"]
        - [2024-01-01, A, true, null]
  stages:
    latest: {type: sort, input: visits, by: [day desc]}
    ends:
      type: aggregator
      input: latest
      columns:
        first: First(page)
        last: Last(page)
        first_paid: First(paid)
        last_paid: Last(paid)
        token: Last(token)
        first_old: {value: First(page), where: day < '2024-01-02'}
        pages: CountDistinct(page)
        days: Range(day)
  expect:
    ends:
      columns: {first: string, last: string, first_paid: boolean, last_paid: boolean, token: binary, first_old: string, pages: int64, days: int32}
      rows: [[B, b, false, true, "03", A, 4, 1]]

weights, missing values and conditions belong to one column each:
  given:
    lots:
      columns: {g: string, x: "decimal(5,1)", w: int32, text: string}
      rows:
        - [a, 1.0, 3, "6"]
        - [a, 5.0, 1, n/a]
        - [a, -1, 2, "3"]
        - [a, 9.0, null, n/a]
        - [b, 4.0, 0, n/a]
        - [b, 8.0, -1, "1"]
  stages:
    weighed:
      type: aggregator
      input: lots
      group_by: [g]
      columns:
        rows: {value: Count(), weight: w}
        sum: {value: Sum(x), weight: w, missing: -1}
        mean: {value: Avg(x), weight: w, missing: -1, type: "decimal(5,2)"}
        weights: {value: SumOfWeights(x), weight: w, missing: -1}
        missing: {value: CountMissing(x), weight: w, missing: -1}
        uss: {value: SumOfSquares(x), weight: w, missing: -1}
        var: {value: Variance(x), weight: w, missing: -1}
        least: {value: Min(x), missing: -1}
    chosen:
      type: aggregator
      input: lots
      group_by: [g]
      columns:
        heavy: {value: Count(), where: w > 1}
        missing: {value: CountMissing(x), where: w > 1, missing: -1}
        ratio: {value: Sum(6 / w), where: w <> 0, type: int32}
        read: {value: Sum(text), missing: "'n/a'", type: int32}
        positive: {value: Count(), weight: w, where: w > 0}
  expect:
    weighed:
      columns: {g: string, rows: int64, sum: "decimal(38,1)", mean: "decimal(5,2)", weights: int64, missing: int64, uss: double, var: double, least: "decimal(5,1)"}
      rows: [[a, 6, 8, 2, 4, 2, 28, 12, 1], [b, 0, 0, null, 0, 0, 0, null, 4]]
    weighed.rejects:
      columns: {g: string, x: "decimal(5,1)", w: int32, text: string, error_code: string, error_text: string}
      rows: [[b, 8, -1, "1", invalid_value, 'column "rows": the weight is negative']]
    chosen:
      columns: {g: string, heavy: int64, missing: int64, ratio: int32, read: int32, positive: int64}
      rows: [[a, 2, 1, 11, 9, 6], [b, 0, 0, -6, 1, 0]]

summaries recalculate to the statistics of the rows that they stand for:
  given:
    sales:
      columns: {shop: string, x: int64, w: "decimal(3,1)"}
      rows:
        - [a, 100000000000000001, 0.5]
        - [a, 100000000000000003, 0.5]
        - [a, null, 1]
        - [b, 100000000000000008, 1]
        - [c, null, 1]
  stages:
    shops:
      type: aggregator
      input: sales
      group_by: [shop]
      columns: {s: Summary(x), t: {value: Summary(x - 100000000000000000), weight: w}}
    shown: {type: copy, input: shops, columns: [shop, s_count, s_missing, s_weights, s_sum, s_min, s_max, s_css]}
    again: {type: aggregator, input: shops, columns: {s: {value: Summary(s), recalculate: true}}}
    all:
      type: aggregator
      input: shops
      columns:
        count: {value: Count(s), recalculate: true}
        mean: {value: Avg(s), recalculate: true, type: int64}
        range: {value: Range(s), recalculate: true}
        var: {value: Variance(s), recalculate: true}
        some: {value: StdErr(s), recalculate: true, where: shop <> 'b'}
        weighted_mean: {value: Avg(t), recalculate: true, type: "decimal(5,2)"}
        weighted_css: {value: CorrectedSumOfSquares(t), recalculate: true}
        weighted_uss: {value: SumOfSquares(t), recalculate: true}
  expect:
    shown:
      columns: {shop: string, s_count: int64, s_missing: int64, s_weights: int64, s_sum: int64, s_min: int64, s_max: int64, s_css: double}
      rows:
        - [a, 2, 1, 2, 200000000000000004, 100000000000000001, 100000000000000003, 2]
        - [b, 1, 0, 1, 100000000000000008, 100000000000000008, 100000000000000008, 0]
        - [c, 0, 1, 0, null, null, null, null]
    again:
      columns: {s_count: int64, s_missing: int64, s_weights: int64, s_sum: int64, s_min: int64, s_max: int64, s_css: double}
      rows: [[3, 2, 3, 300000000000000012, 100000000000000001, 100000000000000008, 26]]
    all:
      columns: {count: int64, mean: int64, range: int64, var: double, some: double, weighted_mean: "decimal(5,2)", weighted_css: double, weighted_uss: double}
      rows: [[3, 100000000000000004, 7, 13, 1, 5, 19, 69]]

a statistic of two passes keeps its groups when the engine streams its only input:
  given:
    t:
      columns: {k: int32, v: int32}
      rows: [[1, 2], [1, 4], [2, 7]]
  stages:
    middle: {type: aggregator, input: t, group_by: [k], columns: {v: Median(v)}}
  expect:
    middle:
      columns: {k: int32, v: "decimal(38,10)"}
      rows: [[1, 3], [2, 7]]
