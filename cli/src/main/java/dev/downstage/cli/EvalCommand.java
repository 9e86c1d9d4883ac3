package dev.downstage.cli;

import dev.downstage.core.compute.Failure;
import dev.downstage.core.compute.RunFacts;
import dev.downstage.core.diagnostic.Diagnostic;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Expressions;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Values;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "eval", description = "Prints the value of an expression.")
final class EvalCommand extends Subcommand {
  @Parameters(paramLabel = "EXPRESSION", description = "Such as \"UpCase('a') : 7 / 2\".")
  private String expression = "";

  @Option(
      names = {"-p", "--parameter"},
      paramLabel = "NAME=VALUE",
      description = "Gives a name a text value.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  @Override
  public Integer call() {
    Map<String, Scalar> values = new LinkedHashMap<>();
    parameters.forEach((name, value) -> values.put(name, Scalars.text(value)));
    LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS);
    Expressions.Outcome outcome =
        Expressions.evaluate(
            Text.given("expression", expression),
            values,
            new RunFacts(now, Map.of(), terminal().environment(), Map.of()));
    if (outcome instanceof Expressions.Value value) {
      terminal().out().println(Values.text(value.constant().value(), value.constant().type()));
      return ExitCode.DONE;
    }
    Failure failure = ((Expressions.Failed) outcome).failure();
    terminal().err().println(new Diagnostic(failure.span(), failure.text(), "").render());
    return ExitCode.FAILED;
  }
}
