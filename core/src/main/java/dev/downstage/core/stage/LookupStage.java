package dev.downstage.core.stage;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.compute.Comparisons;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.Failure;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Expressions;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.Rejects;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.link.TotalOrder;
import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import dev.downstage.core.yaml.Item;
import dev.downstage.core.yaml.Mapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds to each row the columns of its first match in each reference, in turn. */
record LookupStage(Text input, List<Reference> references) implements Stage {
  static final StageType TYPE =
      new StageType(
          "lookup",
          List.of("input", "references"),
          true,
          keys ->
              new LookupStage(
                  keys.required("input").text(),
                  keys.required("references").some(Reference::read)));

  enum OnMiss {
    FAIL,
    CONTINUE,
    DROP,
    REJECT
  }

  /** A column of the reference, and the expression over the input that it must equal. */
  record Key(Text column, Syntax value) {}

  /**
   * @param columns those to add; by default, all but the keys
   */
  record Reference(
      Text input,
      List<Key> keys,
      Optional<List<Pick>> columns,
      OnMiss onMiss,
      boolean nullsMatch,
      Span span) {
    static Reference read(Item item) {
      Mapping keys = item.mapping("input", "keys", "columns", "on_miss", "nulls_match");
      Item pairs = keys.required("keys");
      return new Reference(
          keys.required("input").text(),
          pairs.isMapping()
              ? pairs
                  .mapping()
                  .each(
                      (column, value) ->
                          new Key(column, Expressions.read(value.text(), keys.diagnostics())))
              : pairs.some(name -> new Key(name.text(), Syntax.Name.of(name.text()))),
          keys.optional("columns").map(Pick::readAll),
          keys.read("on_miss", action -> action.choice(OnMiss.class)).orElse(OnMiss.FAIL),
          keys.read("nulls_match", Item::truth).orElse(false),
          keys.optional("on_miss").orElse(keys.required("input")).span());
    }
  }

  @Override
  public List<Text> inputs() {
    return Stream.concat(Stream.of(input), references.stream().map(Reference::input)).toList();
  }

  @Override
  public void lower(Lowering stage) {
    RowWork work = stage.workOn(input);
    for (Reference reference : references) {
      work = work.continueOn(lookUp(stage, work, reference));
    }
    stage.emit(work.input());
  }

  private static Link lookUp(Lowering stage, RowWork work, Reference reference) {
    Origin side = stage.origin().part(reference.input().value());
    RowWork referenceWork = stage.strictWorkOn(stage.input(reference.input()), side);
    List<Operator.KeyPair> keys =
        reference.keys().stream()
            .flatMap(
                key -> stage.diagnostics().attempt(() -> pair(key, work, referenceWork)).stream())
            .toList();
    Link rows = work.finish();

    List<Column> referenceKeys = keys.stream().map(Operator.KeyPair::right).toList();
    Link firsts = TotalOrder.onePer(referenceWork.finish(), referenceKeys, false, side);
    // A key that matched is not NULL, unless NULLs match.
    boolean keyTells = !reference.nullsMatch() && !keys.isEmpty();
    Column marker = keyTells ? referenceKeys.get(0) : new Column("found", Type.BOOLEAN, false);
    Node marked =
        firsts
            .node()
            .extend(
                side,
                keyTells
                    ? List.of()
                    : List.of(new Operator.Assignment(marker, Scalars.TRUE, side.span())));
    Link offered = Link.unordered(marked, added(stage, reference, firsts, rows));
    List<Column> needed = Stream.concat(referenceKeys.stream(), Stream.of(marker)).toList();

    if (reference.onMiss() == OnMiss.FAIL || reference.onMiss() == OnMiss.REJECT) {
      Link.Renamed probe = offered.renamed(side, needed, true);
      Node all =
          join(stage.originOf("misses"), Operator.JoinKind.LEFT, rows, probe, keys, reference);
      missed(stage, reference, all, Scalars.isNull(probe.copyOf().apply(marker).value()), keys);
    }
    boolean continues = reference.onMiss() == OnMiss.CONTINUE;
    Link.Renamed found = offered.renamed(side, needed, continues);
    Node joined =
        join(
            stage.origin(),
            continues ? Operator.JoinKind.LEFT : Operator.JoinKind.INNER,
            rows,
            found,
            keys,
            reference);
    return rows.on(joined)
        .showing(Stream.concat(rows.fields().stream(), found.link().fields().stream()).toList());
  }

  private static Operator.KeyPair pair(Key key, RowWork work, RowWork referenceWork) {
    Span span = key.value().span();
    Computation.Subject subject =
        new Computation.Subject(key.column().value(), "key " + key.column().cited(), span);
    Optional<Scalar> sought = work.attempt(subject, () -> work.binder().value(key.value()));
    Field field = referenceWork.input().field(key.column());
    Comparisons comparisons = new Comparisons(work.row());
    Scalar value =
        Mismatch.at(
            span,
            () -> comparisons.adapt(sought.orElseThrow(Problem::alreadyReported), field.value()));
    Type type =
        Mismatch.at(
            span, () -> Comparisons.comparedAs(List.of(value.type(), field.column().type())));
    return new Operator.KeyPair(
        work.key(field.name() + "_sought", span, value, type),
        referenceWork.key(field.name(), key.column().span(), field.value(), type));
  }

  private static List<Field> added(
      Lowering stage, Reference reference, Link referenced, Link rows) {
    List<Field> keys =
        reference.keys().stream()
            .flatMap(
                key ->
                    Names.matches(key.column().value(), referenced.fields(), Field::name).stream())
            .toList();
    List<Field> fields =
        reference
            .columns()
            .map(picks -> Pick.fields(picks, referenced, stage.diagnostics()))
            .orElseGet(
                () -> referenced.fields().stream().filter(field -> !keys.contains(field)).toList());
    Map<Boolean, List<Field>> clashing =
        fields.stream()
            .collect(
                Collectors.partitioningBy(
                    field -> !Names.matches(field.name(), rows.fields(), Field::name).isEmpty()));
    for (Field field : Lookups.get(clashing, true)) {
      stage
          .diagnostics()
          .report(
              reference.input().span(),
              "the input already has a column " + Names.cite(field.name()),
              "rename the reference's, as in columns: {other_name: " + field.name() + "}");
    }
    return Lookups.get(clashing, false);
  }

  private static Node join(
      Origin origin,
      Operator.JoinKind kind,
      Link rows,
      Link.Renamed right,
      List<Operator.KeyPair> keys,
      Reference reference) {
    List<Operator.KeyPair> pairs =
        keys.stream()
            .map(key -> new Operator.KeyPair(key.left(), right.copyOf().apply(key.right())))
            .toList();
    return new Node(
        origin,
        new Operator.Join(kind, pairs, reference.nullsMatch()),
        List.of(rows.node(), right.link().node()));
  }

  private static void missed(
      Lowering stage, Reference reference, Node all, Scalar isMiss, List<Operator.KeyPair> keys) {
    String text = "no row of " + reference.input().cited() + " matches";
    if (reference.onMiss() == OnMiss.FAIL) {
      Node misses = all.where(all.origin(), isMiss);
      stage
          .rejects()
          .forbid(
              misses,
              List.of(
                  new Failure(
                      Scalars.TRUE,
                      ErrorCode.LOOKUP_MISS,
                      keyNames(reference) + ": " + text,
                      reference.span(),
                      sample(keys))));
    } else if (stage.rejects().policy() == Rejects.Policy.LINK || stage.flow().isPreview()) {
      stage
          .rejects()
          .send(
              all.where(all.origin(), isMiss),
              Scalars.text(Names.of(ErrorCode.LOOKUP_MISS)),
              Scalars.text(text));
    } else {
      String link = stage.origin().stage() + "." + Lowering.REJECTS;
      stage
          .diagnostics()
          .report(
              reference.span(),
              "missed rows would be lost, as nothing reads " + Names.cite(link),
              "link it to a target, or say on_miss: drop");
    }
  }

  private static String keyNames(Reference reference) {
    return "key " + Names.list(reference.keys().stream().map(key -> key.column().value()).toList());
  }

  private static Optional<Scalar> sample(List<Operator.KeyPair> keys) {
    if (keys.size() == 1) {
      return Optional.of(keys.get(0).left().value());
    }
    List<Scalar> pieces = new ArrayList<>();
    for (Operator.KeyPair key : keys) {
      Scalar value = key.left().value();
      // Writing a double as text would keep the check from being pushed down.
      Scalar text =
          value.type().isApproximate()
              ? Scalars.text("...")
              : value.type().is(Type.Kind.TEXT)
                  ? value
                  : Scalars.call(CastOperations.TO_TEXT, Type.STRING, value);
      pieces.add(Scalars.text(pieces.isEmpty() ? "" : ", "));
      pieces.add(Scalars.coalesce(Scalars.retype(text, Type.STRING), Scalars.text("NULL")));
    }
    return Optional.of(Scalars.concatenate(pieces));
  }
}
