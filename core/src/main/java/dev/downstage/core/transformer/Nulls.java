package dev.downstage.core.transformer;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.expression.Syntax;
import java.util.Set;
import java.util.stream.Stream;

/** What becomes of a row on which an expression meets a NULL that it does not handle. */
public enum Nulls {
  /** The result is NULL, as in SQL. */
  PROPAGATE,
  /** DataStage's legacy null processing: the row is rejected, or else dropped. */
  REJECT,
  /** DataStage's abort on unhandled null. */
  FAIL;

  private static final Set<String> HANDLERS =
      Set.of("isnull", "isnotnull", "nulltovalue", "nulltozero", "nulltoempty", "handlenull");

  /**
   * The names in an expression that may be NULL: one that is all of it, or that is being tested.
   */
  static Stream<Syntax> handled(Syntax expression) {
    Stream<Syntax> tested =
        expression
            .parts()
            .filter(
                part ->
                    part instanceof Syntax.Call call
                        ? HANDLERS.contains(Names.fold(call.name().value()))
                        : part instanceof Syntax.Operated test
                            && test.form() == Syntax.Form.IS_NULL)
            .flatMap(part -> part.children().stream().limit(1));
    return Stream.concat(Stream.of(expression), tested);
  }
}
