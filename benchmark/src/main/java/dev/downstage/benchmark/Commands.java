package dev.downstage.benchmark;

import dev.downstage.conformance.fixture.Database;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** The command lines of the sides. */
final class Commands {
  private Commands() {}

  static List<String> downstage(String... arguments) {
    return Stream.concat(Stream.of("./downstage"), Stream.of(arguments)).toList();
  }

  static List<String> run(String flow, String... options) {
    return downstage(
        Stream.concat(Stream.of("run", flow(flow)), Stream.of(options)).toArray(String[]::new));
  }

  static String flow(String name) {
    return "benchmark/flows/" + name + ".yaml";
  }

  static List<String> psql(Database database, String sql) {
    return List.of("psql", "-X", "-q", "-v", "ON_ERROR_STOP=1", client(database), "-c", sql);
  }

  static List<String> mariadb(Database database, String sql) {
    URI server = URI.create(client(database));
    return List.of(
        "mariadb",
        "--no-defaults",
        "--local-infile",
        "--host=" + server.getHost(),
        "--port=" + server.getPort(),
        "--user=root",
        "--execute=" + sql,
        server.getPath().substring(1));
  }

  static List<String> pipe(Database from, Database to, String table) {
    return List.of(
        "bash",
        "-o",
        "pipefail",
        "-c",
        "psql -X \"$1\" -c \"COPY $3 TO STDOUT (FORMAT binary)\" | psql -X \"$2\" -c \"COPY $3 FROM"
            + " STDIN (FORMAT binary)\"",
        "pipe",
        client(from),
        client(to),
        table);
  }

  private static String client(Database database) {
    return database.url().substring("jdbc:".length());
  }

  static List<String> java(Class<?> program, String classPath, String... arguments) {
    return Stream.concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPath,
                program.getName()),
            Stream.of(arguments))
        .toList();
  }

  /** With what Spark's own launcher opens to it. */
  static List<String> spark(Class<?> program, String... arguments) {
    List<String> command = new ArrayList<>(java(program, classPath(".*"), arguments));
    command.addAll(1, List.of(JavaModuleOptions.defaultModuleOptionArray()));
    return command;
  }

  /** The entries of the benchmark's class path whose names match. The first has its own classes. */
  static String classPath(String pattern) {
    List<String> all = List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
    return Stream.concat(
            Stream.of(all.get(0)), all.stream().filter(entry -> entry.matches(pattern)))
        .collect(Collectors.joining(File.pathSeparator));
  }
}
