description: Makes the example's tables anew.

stages:
  once:
    type: source
    connection: warehouse
    sql: SELECT 1 AS done
    before_sql: |
      DROP TABLE IF EXISTS staged_positions;
      DROP TABLE IF EXISTS sales_positions;
      DROP TABLE IF EXISTS sales;

      CREATE TABLE sales (
        sales_id integer PRIMARY KEY,
        customer varchar(40) NOT NULL
      );

      CREATE TABLE sales_positions (
        sales_id integer,
        position_id integer,
        product varchar(40) NOT NULL,
        amount decimal(10, 2) NOT NULL,
        PRIMARY KEY (sales_id, position_id),
        FOREIGN KEY (sales_id) REFERENCES sales (sales_id)
      );

      CREATE TABLE staged_positions (
        arrival integer PRIMARY KEY,
        sales_id integer,
        position_id integer,
        product varchar(40),
        amount decimal(10, 2),
        error_text varchar(400)
      );

      INSERT INTO sales VALUES (1, 'Ada'), (2, 'Grace');

      INSERT INTO sales_positions VALUES (1, 1, 'lamp', 20.00);

      INSERT INTO staged_positions (arrival, sales_id, position_id, product, amount) VALUES
        (1, 1, 1, 'lamp', 25.00), -- the table has this key
        (2, 1, 2, 'desk', 120.00),
        (3, 2, 1, 'chair', 45.00),
        (4, 2, 1, 'chair', 49.00), -- the row before has this key
        (5, 3, 1, 'shelf', 80.00); -- there is no such sale

  done:
    type: peek
    input: once
