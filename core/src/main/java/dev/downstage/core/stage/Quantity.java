package dev.downstage.core.stage;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.yaml.Mapping;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;

/** A number among a stage's options. It may be {@code ${name}}, so it is read when lowering. */
public record Quantity(String key, Text written) {
  /** The product of two such numbers still fits int64. */
  static final long MOST = 2_000_000_000;

  public static Optional<Quantity> read(Mapping keys, String key) {
    return keys.read(key, item -> new Quantity(key, item.text()));
  }

  public static Quantity read(Mapping keys, String key, long byDefault) {
    return read(keys, key)
        .orElseGet(() -> new Quantity(key, new Text(Long.toString(byDefault), keys.owner())));
  }

  public long whole(Lowering stage, long least) {
    return whole(stage, least, MOST);
  }

  public long whole(Lowering stage, long least, long most) {
    String text = stage.parameters().fill(written).value();
    if (text.matches("[0-9]{1,18}")) {
      long value = Long.parseLong(text);
      if (value >= least && value <= most) {
        return value;
      }
    }
    throw problem(String.format(Locale.ROOT, "takes a whole number from %,d to %,d", least, most));
  }

  public BigDecimal decimal(Lowering stage) {
    String text = stage.parameters().fill(written).value();
    if (!text.matches("-?[0-9]{1,19}(\\.[0-9]{1,18})?")) {
      throw problem("takes a number such as 12.5, of at most 19 digits and 18 places");
    }
    return new BigDecimal(text);
  }

  public Problem problem(String complaint) {
    return new Problem(written.span(), Names.cite(key) + " " + complaint);
  }
}
