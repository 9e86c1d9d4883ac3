package dev.downstage.core.function;

import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A BASIC pattern such as {@code 3A'-'0N}, whose elements MatchField picks out. */
final class MatchPattern {
  private static final int LONGEST = 255;
  private static final Pattern ELEMENT =
      Pattern.compile(
          "(?<least>[0-9]++)(?:-(?<most>[0-9]++))?(?<kind>[AaNnXx])|(?<any>\\.\\.\\.)"
              + "|'[^']++'|\"[^\"]++\"|(?<bare>[^'\"~0-9A-Za-z])");

  /**
   * @param start what its first character matches
   */
  private record Element(String pattern, String start, boolean fixed, boolean optional) {
    /** Two classes that share a character share one of these, and a literal is its own sample. */
    boolean overlaps(Element other) {
      return Stream.of("a", "0", other.start().substring(other.start().length() - 1))
              .anyMatch(sample -> sample.matches(start) && sample.matches(other.start()))
          || start.equals(".");
    }
  }

  private MatchPattern() {}

  static Scalar field(Texts texts) {
    Scalar text = texts.text(0);
    List<Element> elements = elements(texts.in());
    Scalar number = texts.count(2, 1);
    Scalar whole = texts.share(texts.consistsOf(text, pattern(elements, 0)));
    List<Scalar.When> branches = new ArrayList<>();
    branches.add(
        new Scalar.When(
            Scalars.or(Scalars.isNull(text), Scalars.isNull(number)), Scalars.nullOf(Type.STRING)));
    for (int index = 0; index < elements.size(); index++) {
      branches.add(
          new Scalar.When(
              Scalars.and(whole, Texts.equal(number, Scalars.whole(index + 1))),
              texts.rewrite(text, pattern(elements, index), "\\1")));
    }
    return Scalars.choose(branches, Texts.EMPTY);
  }

  private static String pattern(List<Element> elements, int wanted) {
    return IntStream.range(0, elements.size())
        .mapToObj(
            index ->
                index == wanted
                    ? "(" + elements.get(index).pattern() + ")"
                    : elements.get(index).pattern())
        .collect(Collectors.joining("", "^", "$"));
  }

  private static List<Element> elements(Arguments in) {
    String pattern = in.constantText(1);
    if (pattern.isEmpty() || pattern.length() > LONGEST) {
      throw in.problem(1, "a pattern has from 1 to " + LONGEST + " characters", "");
    }
    List<Element> elements = new ArrayList<>();
    Matcher element = ELEMENT.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = element.end()) {
      if (!element.region(at, pattern.length()).lookingAt()) {
        throw in.problem(
            1,
            "the pattern cannot be read from character " + (at + 1),
            "its elements are like 3A, 0N, 1-4X, ... and 'text'");
      }
      elements.add(element(in, element));
    }
    if (isAmbiguous(elements)) {
      throw in.problem(
          1,
          "two elements of varying length could share characters, by a rule that is not published",
          "use Field or RegexReplace");
    }
    return elements;
  }

  private static Element element(Arguments in, Matcher element) {
    if (element.group("any") != null) {
      return new Element(".*", ".", false, true);
    }
    if (element.group("kind") == null) {
      String text =
          element.group("bare") == null
              ? element.group().substring(1, element.group().length() - 1)
              : element.group();
      return new Element(
          TextOperations.quote(text),
          TextOperations.quote(Character.toString(text.codePointAt(0))),
          true,
          false);
    }
    String letters =
        switch (element.group("kind")) {
          case "A", "a" -> "[A-Za-z]";
          case "N", "n" -> "[0-9]";
          default -> ".";
        };
    BigInteger least = new BigInteger(element.group("least"));
    BigInteger most = element.group("most") == null ? least : new BigInteger(element.group("most"));
    if (most.compareTo(least) < 0 || most.compareTo(BigInteger.valueOf(LONGEST)) > 0) {
      throw in.problem(
          1, "the counts in " + element.group() + " must ascend, up to " + LONGEST, "");
    }
    return most.signum() == 0
        ? new Element(letters + "*", letters, false, true)
        : new Element(
            letters + "{" + least + "," + most + "}",
            letters,
            least.equals(most),
            least.signum() == 0);
  }

  /** Each varying element but the last must stop at a character that it cannot take. */
  private static boolean isAmbiguous(List<Element> elements) {
    List<Integer> varying =
        IntStream.range(0, elements.size())
            .filter(at -> !elements.get(at).fixed())
            .boxed()
            .toList();
    for (int at : varying.subList(0, Math.max(0, varying.size() - 1))) {
      for (Element next : elements.subList(at + 1, elements.size())) {
        if (elements.get(at).overlaps(next)) {
          return true;
        }
        if (!next.optional()) {
          break;
        }
      }
    }
    return false;
  }
}
