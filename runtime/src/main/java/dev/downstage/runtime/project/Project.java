package dev.downstage.runtime.project;

import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.compute.RunFacts;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.InvalidInputException;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.SourceFile;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.flow.CheckedFlow;
import dev.downstage.core.flow.FlowChecker;
import dev.downstage.core.flow.FlowFile;
import dev.downstage.core.flow.ProjectFile;
import dev.downstage.core.flow.Settings;
import dev.downstage.core.link.Surroundings;
import dev.downstage.core.parameter.Parameters;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.yaml.Document;
import dev.downstage.planner.Plan;
import dev.downstage.planner.Planner;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder with a {@code downstage.yaml}, or a flow's own folder if it is in no project. */
public final class Project {
  /** Names a folder for the journal, in place of the project's own. */
  public static final String JOURNAL_VARIABLE = "DOWNSTAGE_JOURNAL";

  private final Path folder;
  private final Path workingFolder;
  private final Map<String, String> environment;

  private Project(Path folder, Path workingFolder, Map<String, String> environment) {
    this.folder = folder;
    this.workingFolder = workingFolder;
    this.environment = environment;
  }

  public Path journal() {
    return Optional.ofNullable(environment.get(JOURNAL_VARIABLE))
        .filter(path -> !path.isEmpty())
        .map(workingFolder::resolve)
        .orElse(folder.resolve(".downstage"));
  }

  public Connections connections() {
    Diagnostics diagnostics = new Diagnostics();
    return new Connections(
        diagnostics.require(() -> projectFile(diagnostics)), folder, environment, "");
  }

  /** The project in that very folder. */
  public static Project at(Path folder, Path workingFolder, Map<String, String> environment) {
    if (!Files.isRegularFile(folder.resolve(ProjectFile.NAME))) {
      throw new InvalidInputException("there is no " + ProjectFile.NAME + " in " + folder);
    }
    return new Project(folder, workingFolder, environment);
  }

  /** The nearest project at or above the folder. */
  public static Project around(Path folder, Path workingFolder, Map<String, String> environment) {
    Path root =
        Stream.iterate(folder, Objects::nonNull, Path::getParent)
            .filter(each -> Files.isRegularFile(each.resolve(ProjectFile.NAME)))
            .findFirst()
            .orElse(folder);
    return new Project(root, workingFolder, environment);
  }

  public boolean hasProjectFile() {
    return Files.isRegularFile(folder.resolve(ProjectFile.NAME));
  }

  /** Every flow under {@code flows/} or, if there is no such folder, beside the project file. */
  public List<Path> flows() {
    return Files.isDirectory(folder.resolve("flows"))
        ? flowsIn(folder.resolve("flows"), Integer.MAX_VALUE)
        : flowsIn(folder, 1);
  }

  public static List<Path> flowsIn(Path folder, int depth) {
    try (Stream<Path> files = Files.walk(folder, depth)) {
      return files
          .filter(
              file ->
                  Files.isRegularFile(file)
                      && file.getFileName().toString().matches("(?i)[^.].*\\.ya?ml")
                      && !file.endsWith(ProjectFile.NAME))
          .sorted()
          .toList();
    } catch (IOException unreadable) {
      throw new InvalidInputException(whyUnreadable(folder, unreadable));
    }
  }

  public static String flowName(Path flow) {
    return flow.getFileName().toString().replaceFirst("(?i)\\.ya?ml$", "");
  }

  /** The names of the parameters that a flow declares, if it can be read. */
  public Optional<List<String>> parameterNames(Path flow) {
    Diagnostics ignored = new Diagnostics();
    return ignored
        .attempt(() -> FlowFile.read(source(flow), ignored))
        .map(
            file -> file.parameters().stream().map(parameter -> parameter.name().value()).toList());
  }

  public Compiled compile(Path flow, Request request) {
    return compile(flow, request, Optional.empty());
  }

  /**
   * @param waiting if present, a database that is in use is waited for, and this is told so
   */
  public Compiled compile(Path flow, Request request, Optional<Consumer<String>> waiting) {
    return compile(
        new Order(
            flowName(flow),
            source(flow),
            request,
            checker ->
                request.options().contains(Request.Option.COUNT_ROWS)
                    ? checker.check().countingRows()
                    : checker.check(),
            UnaryOperator.identity(),
            Optional.of(journal()),
            newRunId()),
        Set.of(),
        waiting);
  }

  public static String newRunId() {
    return UUID.randomUUID().toString().substring(0, 8);
  }

  /** Work is pushed to the sources if it can be: the rows are the same, and fewer of them move. */
  public Compiled preview(Path flow, Text link, int rows, Request request) {
    return preview(flowName(flow), source(flow), checker -> checker.preview(link, rows), request);
  }

  private Compiled preview(
      String name, SourceFile flow, Function<FlowChecker, CheckedFlow> check, Request request) {
    Settings.Overrides pushed =
        new Settings.Overrides(
            Optional.of(Settings.Mode.SOURCE),
            Optional.of(Settings.Materialization.NESTED),
            Optional.of(Settings.Fallback.MIXED),
            Optional.of(Settings.Engine.EMBEDDED),
            Optional.empty());
    return compile(
        new Order(
            name,
            flow,
            request,
            check,
            settings ->
                request.settings().mode().equals(Optional.of(Settings.Mode.ETL))
                    ? settings
                    : settings.with(pushed),
            Optional.empty(),
            newRunId()),
        Set.of(),
        Optional.empty());
  }

  /** The first rows that a target now holds. */
  public Compiled readBack(Sink.Write write, int rows) {
    Map<String, Object> stage = new LinkedHashMap<>(Map.of("type", "source"));
    if (write instanceof Sink.TableWrite table) {
      stage.put("connection", Parameters.escape(table.connection()));
      stage.put("table", Parameters.escape(table.table().written()));
    } else if (write instanceof Sink.FileWrite file) {
      stage.put("file", Parameters.escape(file.path().toString()));
      stage.put("format", file.shape() instanceof FileShape.Parquet ? "parquet" : "csv");
      if (file.shape() instanceof FileShape.Delimited text) {
        stage.put("delimiter", String.valueOf(text.layout().delimiter()));
        stage.put("keep_empty_rows", true);
        stage.put("header", text.layout().header());
        stage.put(
            "columns",
            text.columns().stream()
                .collect(
                    Collectors.toMap(
                        StoredColumn::name,
                        column -> "string",
                        (first, second) -> first,
                        LinkedHashMap::new)));
      }
    }
    String name = write.origin().stage();
    SourceFile flow = SourceFile.of(name, Json.write(Map.of("stages", Map.of(name, stage))));
    return preview(
        name,
        flow,
        checker -> checker.preview(Text.given(name, name), rows),
        new Request(Settings.Overrides.NONE, Map.of(), Map.of(), Set.of(), workingFolder));
  }

  /** What is to be compiled. It stays the same however often a run begins again. */
  private record Order(
      String name,
      SourceFile source,
      Request request,
      Function<FlowChecker, CheckedFlow> check,
      UnaryOperator<Settings> adjust,
      Optional<Path> journal,
      String runId) {}

  /**
   * @param unstaged the sites to which no rows may be sent to be worked on
   */
  private Compiled compile(Order order, Set<String> unstaged, Optional<Consumer<String>> waiting) {
    Request request = order.request();
    Diagnostics diagnostics = new Diagnostics();
    Optional<FlowFile> written =
        diagnostics.attempt(() -> request.bind(FlowFile.read(order.source(), diagnostics)));
    Optional<ProjectFile> project = diagnostics.attempt(() -> projectFile(diagnostics));
    if (written.isEmpty() || project.isEmpty()) {
      diagnostics.throwIfAny();
    }
    FlowFile flow = written.orElseThrow();
    Connections connections =
        new Connections(project.orElseThrow(), folder, environment, order.source().text());
    Settings settings =
        order
            .adjust()
            .apply(
                Settings.DEFAULTS
                    .with(project.orElseThrow().settings())
                    .with(flow.settings())
                    .with(request.settings()));
    LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS);
    Patience patience =
        new Patience(
            waiting.isPresent() ? settings.lockTimeout() : Duration.ZERO,
            waiting.orElse(line -> {}));
    try (Inspectors inspectors =
        new Inspectors(connections, request.options().contains(Request.Option.OFFLINE), patience)) {
      String runId = order.runId();
      RunFacts facts =
          new RunFacts(
              now,
              macros(order.name(), runId),
              environment,
              Routines.load(project.orElseThrow().routines(), folder, diagnostics));
      Surroundings surroundings =
          new Surroundings(
              new LiveCatalog(inspectors),
              flow.values(request.parameters(), environment, diagnostics),
              folder,
              facts);
      CheckedFlow checked = order.check().apply(new FlowChecker(flow, surroundings, diagnostics));
      LiveDatabases databases = new LiveDatabases(inspectors, unstaged);
      Plan plan =
          diagnostics.require(
              () -> Planner.plan(checked, settings, databases.withTargetsOf(checked), runId));
      databases.requireRights(plan.needs(), diagnostics);
      return new Compiled(
          order.name(),
          runId,
          plan,
          connections,
          order.journal(),
          new Compiled.Compiler() {
            @Override
            public Compiled again(Set<String> more) {
              return compile(
                  order,
                  Stream.concat(unstaged.stream(), more.stream()).collect(Collectors.toSet()),
                  waiting.or(() -> Optional.of(line -> {})));
            }

            @Override
            public Optional<Compiled> errorsOf(String stage) {
              return Optional.of(stage)
                  .filter(
                      unused ->
                          facts.routines().keySet().stream()
                              .map(Names::fold)
                              .noneMatch(Names.fold(order.source().text())::contains))
                  .map(
                      unused ->
                          preview(
                              order.name(),
                              order.source(),
                              checker -> checker.previewErrors(stage),
                              request));
            }
          });
    } catch (ConnectionException unreachable) {
      // Mistakes that are known already need no database to be mended.
      diagnostics.throwIfAny();
      throw unreachable;
    }
  }

  /** A flow is its own job here, and has no controller, invocation or wave. */
  private Map<String, String> macros(String flow, String runId) {
    String project = String.valueOf(folder.getFileName());
    Map<String, String> macros =
        new HashMap<>(
            Map.of(
                "DSJobController",
                "",
                "DSJobInvocationId",
                "",
                "DSJobWaveNo",
                "1",
                "DSJobRunId",
                runId,
                "DSHostName",
                environment.getOrDefault("HOSTNAME", "localhost")));
    List.of("DSFlowId", "DSFlowName", "DSJobId", "DSJobName")
        .forEach(name -> macros.put(name, flow));
    List.of("DSProjectId", "DSProjectName").forEach(name -> macros.put(name, project));
    return macros;
  }

  private ProjectFile projectFile(Diagnostics diagnostics) {
    if (!hasProjectFile()) {
      return ProjectFile.NONE;
    }
    SourceFile file = source(folder.resolve(ProjectFile.NAME));
    return ProjectFile.read(file.name(), file.text(), diagnostics);
  }

  private SourceFile source(Path file) {
    String name =
        (file.startsWith(workingFolder) ? workingFolder.relativize(file) : file).toString();
    try {
      if (Files.size(file) > Document.LARGEST) {
        throw new InvalidInputException(
            name + " is larger than 16 MB, the most that a flow or project file can be");
      }
      return SourceFile.of(name, Files.readString(file).replaceFirst("^\uFEFF", ""));
    } catch (IOException unreadable) {
      throw new InvalidInputException(whyUnreadable(Path.of(name), unreadable));
    }
  }

  static String whyUnreadable(Path file, IOException failure) {
    if (failure instanceof CharacterCodingException) {
      return file + " is not UTF-8 text; save it with that encoding";
    }
    return file
        + " cannot be read: "
        + (failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage());
  }
}
