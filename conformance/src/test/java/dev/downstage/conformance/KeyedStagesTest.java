package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What cases cannot show of the stages that have keys: their errors, their plans, a file's order.
 */
class KeyedStagesTest {
  @TempDir Path folder;

  private Sandbox.Outcome downstage(String command, String stages) {
    return new Sandbox(folder)
        .write("in.csv", "id,name\n1,b\n2,Ä\n3,Z\n4,B\n5,a\n")
        .write("flow.yaml", "stages:\n  in: {type: source, file: in.csv}\n" + stages.indent(2))
        .downstage(command, "flow.yaml");
  }

  @Test
  void aFileIsWrittenInTheOrderOfTheLocale() throws IOException {
    downstage(
            "run",
            """
            sorted: {type: sort, input: in, by: [name], locale: sv, ignore_case: true, key_change: new}
            out: {type: target, input: sorted, file: out.csv}
            """)
        .ok();
    assertThat(Files.readAllLines(folder.resolve("out.csv")))
        .containsExactly("id,name,new", "5,a,1", "1,b,1", "4,B,0", "3,Z,1", "2,Ä,1");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "DUCKDB"})
  void noOptionCostsAJoinItsHashTable(Database.Kind kind) {
    Database database = kind.create(folder);
    database.execute(
        "CREATE TABLE t AS SELECT n AS id, CASE WHEN n > 1 THEN 'a' || n END AS name"
            + " FROM generate_series(1, 5000) AS s (n)",
        "ANALYZE t",
        "CREATE TABLE result (id bigint, name text, other bigint, near bigint)");
    String insert =
        new Sandbox(folder)
                .connect(Map.of("db", database))
                .write(
                    "flow.yaml",
                    """
                    stages:
                      t: {type: source, connection: db, table: t}
                      u: {type: copy, input: t, columns: {other: id, name: name}}
                      joined: {type: join, inputs: [t, u], kind: full, keys: [name], ignore_case: true, nulls_match: true}
                      found:
                        type: lookup
                        input: joined
                        references:
                          - input: t
                            keys: [name]
                            nulls_match: true
                            ranges: {id: {at_least: id, below: other + 5}}
                            columns: {near: id}
                            condition: id > 3 Or other < 2
                            on_unmet: continue
                            on_miss: continue
                      out: {type: target, input: found, connection: db, table: result}
                    """)
                .downstage("compile", "flow.yaml", "--mode", "target", "--json")
                .ok()
                .list("steps")
                .stream()
                .map(step -> String.valueOf(step.get("sql")))
                .filter(sql -> sql.contains("JOIN"))
                .findFirst()
                .orElseThrow();
    // A merge join would do as well, but it must not hide a join that cannot be hashed.
    Database planner =
        kind == Database.Kind.POSTGRES
            ? new Database(kind, database.url() + "&options=-c%20enable_mergejoin=off")
            : database;
    String plan = String.join("\n", planner.rows("EXPLAIN " + insert));
    assertThat(plan).containsPattern("HASH_JOIN|Hash .*Join");
    assertThat(plan).doesNotContainPattern("Nested Loop|NESTED_LOOP|NL_JOIN|IE_JOIN|PIECEWISE");
  }

  @Test
  void eachBadOptionIsNamed() {
    Sandbox.Outcome outcome =
        downstage(
            "check",
            """
            a: {type: sort, input: in, by: [name], ignore_case: [id]}
            b: {type: sort, input: in, by: [id], ebcdic: [id]}
            c: {type: sort, input: in, by: [name], locale: elvish}
            d: {type: sort, input: in, by: [id, name], already_sorted: [name]}
            e: {type: sort, input: in, by: [id], cluster_key_change: new}
            f: {type: sort, input: in, by: [id], key_change: NAME}
            g: {type: funnel, inputs: [in, in], ignore_case: true}
            h: {type: aggregator, input: in, columns: {x: {value: Median(id), weight: id}}}
            i: {type: aggregator, input: in, columns: {x: Summary(id) + 1}}
            j: {type: aggregator, input: in, columns: {x: {value: Sum(id), recalculate: true}}}
            k: {type: aggregator, input: in, columns: {x: {value: 1, where: id > 1}}}
            l: {type: lookup, input: in, references: [{input: in, ranges: {id: {under: id}}}]}
            m: {type: lookup, input: in, references: [{input: in, keys: [id], columns: [], on_unmet: drop}]}
            n:
              type: lookup
              input: in
              references: [{input: in, keys: [id], columns: [], condition: id > 1, on_unmet: reject}]
            o: {type: aggregator, input: in, columns: {s: Summary(id)}}
            p: {type: aggregator, input: o, columns: {x: {value: Median(s), recalculate: true}}}
            q: {type: sort, input: in, by: [nmae], key_change: new}
            r: {type: filter, input: q, where: new = 1 And idd = 1}
            out: {type: target, input: in, file: out.csv}
            """);
    assertThat(outcome.code()).isEqualTo(2);
    assertThat(
            outcome
                .err()
                .lines()
                .filter(line -> !line.startsWith(" "))
                .map(line -> line.replaceFirst("^flow.yaml:\\d+:\\d+: stage ", "")))
        .containsExactly(
            "\"a\": no key \"id\"",
            "\"b\": key \"id\" is int64, and this option is for text",
            "\"c\": no locale \"elvish\"",
            "\"d\": key \"id\" comes before one that is already in order",
            "\"e\": \"cluster_key_change\" needs already_sorted or already_grouped",
            "\"f\": there is already a column \"NAME\"",
            "\"g\": \"ignore_case\" needs kind: sort",
            "\"h\": Median takes no weight",
            "\"i\": Summary makes several columns",
            "\"j\": no summary \"id\": no column \"id_count\"",
            "\"k\": \"where\" is for statistics, and this value has none",
            "\"l\": no bound \"under\"",
            "\"m\": \"on_unmet\" needs a condition",
            "\"n\": missed rows would be lost, as nothing reads \"n.rejects\"",
            "\"p\": this cannot be recalculated from a summary",
            "\"q\": no column \"nmae\"",
            "\"r\": no column \"idd\"");
  }
}
