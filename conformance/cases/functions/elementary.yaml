trigonometry fails outside its domain:
  columns: {x: double}
  expressions:
    Sin(x): double
    Cos(x): double
    Tan(x): double
    Asin(x): double
    Acos(x): double
    Atan(x): double
    Atan2(x, -1): double
    Tanh(x): double
  rows:
    - [1, 0.8414709848078965, 0.5403023058681398, 1.5574077246549023, 1.5707963267948966, 0, 0.7853981633974483, 2.356194490192345, 0.7615941559557649]
    - [-0.0, 0, 1, 0, 0, 1.5707963267948966, 0, 3.141592653589793, 0]
    - [-2, -0.9092974268256817, -0.4161468365471424, 2.185039863261519, error invalid_value, error invalid_value, -1.1071487177940904, -2.0344439357957027, -0.9640275800758169]
    - [Infinity, error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value, 1.5707963267948966, 1.5707963267948966, 1]
    - [NaN, NaN, NaN, NaN, error invalid_value, error invalid_value, NaN, NaN, NaN]
    - [null, null, null, null, null, null, null, null, null]

an exponential that a double does not hold fails its row:
  columns: {x: double, n: int32}
  expressions:
    Exp(x): double
    Sinh(x): double
    Cosh(x): double
    Ldexp(1, n): double
    Fabs(x): double
    Neg(x): double
    Lg(n): double
    AsFloat(n): float
    DecimalToDFloat(n / 4, 'fix_zero'): double
  rows:
    - [1, 10, 2.718281828459045, 1.1752011936438014, 1.5430806348152437, 1024, 1, -1, 1, 10, 2.5]
    - [710, 1000, error out_of_range, 1.1169973830808557e308, 1.1169973830808557e308, 1.0715086071862673e301, 710, -710, 3, 1000, 250]
    - [-745.13321, -1074, 4.9e-324, error out_of_range, error out_of_range, 4.9e-324, 745.13321, 745.13321, error invalid_value, -1074, -268.5]
    - [-746, 10000, error out_of_range, error out_of_range, error out_of_range, error out_of_range, 746, 746, 4, 10000, 2500]
    - [-Infinity, -1075, 0, -Infinity, Infinity, error out_of_range, Infinity, Infinity, error invalid_value, -1075, -268.75]
    - [NaN, 0, NaN, NaN, NaN, 1, NaN, NaN, error invalid_value, 0, 0]
    - [null, null, null, null, null, null, null, null, null, null, null]
