package dev.downstage.runtime.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.downstage.core.diagnostic.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a line that is one JSON object. A number keeps its digits, and an array or an object its
 * text.
 */
final class JsonSplitter implements Splitter {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private final Map<String, Integer> places = new HashMap<>();

  /**
   * @param isString whether JSON itself says that it is text
   */
  record Member(String key, @Nullable String value, boolean isString) {}

  JsonSplitter(List<String> columns) {
    columns.forEach(name -> places.put(name, places.size()));
  }

  @Override
  public Line next(Characters text) throws IOException {
    long number = text.line();
    String line = text.restOfLine();
    List<@Nullable String> fields = Arrays.asList(new String[places.size()]);
    Optional<List<Member>> members = members(line);
    String fault =
        members.isEmpty() && !line.isBlank() ? "is not one JSON object with each key once" : "";
    for (Member member : members.orElse(List.of())) {
      Integer place = places.get(member.key());
      if (place != null) {
        fields.set(place, member.value());
      } else if (member.value() != null) {
        fault =
            "has the key "
                + Names.cite(member.key())
                + ", which the first rows lack; declare it under columns";
      }
    }
    return new Line(number, line.isBlank() ? List.of() : fields, false, fault);
  }

  /** Empty if the line is no object. */
  static Optional<List<Member>> members(String line) {
    List<Member> members = new ArrayList<>();
    try (JsonParser parser = JSON.createParser(line)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        JsonToken token = parser.nextToken();
        int start = (int) parser.currentTokenLocation().getCharOffset();
        String value =
            token.isStructStart()
                ? line.substring(
                    start, (int) parser.skipChildren().currentTokenLocation().getCharOffset() + 1)
                : token == JsonToken.VALUE_NULL ? null : parser.getText();
        members.add(new Member(key, value, token == JsonToken.VALUE_STRING));
      }
      return parser.nextToken() == null ? Optional.of(members) : Optional.empty();
    } catch (IOException malformed) {
      return Optional.empty();
    }
  }
}
