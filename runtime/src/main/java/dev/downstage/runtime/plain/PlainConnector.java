package dev.downstage.runtime.plain;

import dev.downstage.core.catalog.Catalog;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.runtime.connector.Access;
import dev.downstage.runtime.connector.Address;
import dev.downstage.runtime.connector.Connector;
import dev.downstage.runtime.connector.Inspector;
import dev.downstage.runtime.connector.Session;
import dev.downstage.runtime.extension.Store;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.plain.PlainDialect;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Connects through a JDBC driver or a {@link Store} in the project's {@code lib} folder. */
public final class PlainConnector implements Connector {
  private static final Pattern FILE_URL =
      Pattern.compile("(?s)(jdbc:(?:sqlite|h2):(?:file:)?)([^~:;?][^:;?]*)((?:[;?].*)?)");

  @Override
  public List<String> schemes() {
    return List.of("jdbc:");
  }

  @Override
  public Dialect offlineDialect() {
    return PlainDialect.UNKNOWN;
  }

  @Override
  public String identity(Address address) {
    String place =
        address.driver().map(Text::value).orElse("")
            + url(address).replaceAll("(?i)(password|pwd)=[^;&]*|//[^/]*@", "");
    return UUID.nameUUIDFromBytes(place.getBytes(StandardCharsets.UTF_8)).toString();
  }

  @Override
  public Session open(Address address, Access access) throws SQLException {
    return new PlainSession(connect(address), identity(address));
  }

  @Override
  public Inspector inspect(Address address) throws SQLException {
    return new PlainInspector(
        connect(address), new Catalog.Identity(identity(address), address.user().orElse(""), ""));
  }

  private static Outside connect(Address address) throws SQLException {
    Properties properties = new Properties();
    address.user().ifPresent(user -> properties.setProperty("user", user));
    address.password().ifPresent(password -> properties.setProperty("password", password));
    try {
      ClassLoader jars = Libraries.ofConnections(address.folder());
      if (address.driver().isEmpty()) {
        return connect(address, ServiceLoader.load(Driver.class, jars), properties);
      }
      Class<?> named = load(address.driver().get(), jars);
      return Store.class.isAssignableFrom(named)
          ? new UserStore(
              named
                  .asSubclass(Store.class)
                  .getConstructor(String.class, Properties.class)
                  .newInstance(address.url(), properties))
          : connect(
              address,
              List.of(named.asSubclass(Driver.class).getConstructor().newInstance()),
              properties);
    } catch (InvocationTargetException thrown) {
      throw new SQLException(String.valueOf(thrown.getCause()), thrown);
    } catch (NoSuchMethodException lacking) {
      throw new SQLException("there is no public constructor " + lacking.getMessage(), lacking);
    } catch (IOException
        | ReflectiveOperationException
        | ServiceConfigurationError
        | LinkageError unusable) {
      throw new SQLException("a jar in lib/ cannot be used: " + unusable, unusable);
    }
  }

  /** A database file's path is relative to the project, as all others are. */
  private static String url(Address address) {
    Matcher file = FILE_URL.matcher(address.url());
    return file.matches()
        ? file.group(1) + address.folder().resolve(file.group(2)).normalize() + file.group(3)
        : address.url();
  }

  private static Class<?> load(Text name, ClassLoader jars) {
    try {
      Class<?> found = Class.forName(name.value(), false, jars);
      if (!Store.class.isAssignableFrom(found) && !Driver.class.isAssignableFrom(found)) {
        throw new Problem(
            name.span(),
            name.cited() + " is neither a java.sql.Driver nor a " + Store.class.getName());
      }
      return found;
    } catch (ClassNotFoundException missing) {
      throw new Problem(name.span(), "no jar in lib/ has a class " + name.cited());
    }
  }

  private static Outside connect(Address address, Iterable<Driver> drivers, Properties properties)
      throws SQLException {
    for (Driver driver : drivers) {
      if (driver.acceptsURL(url(address))) {
        return new JdbcDatabase(driver.connect(url(address), properties));
      }
    }
    throw new Problem(
        address.span(),
        "connection " + Names.cite(address.name()) + " has a URL of no known database",
        "put the jar of its JDBC driver in " + address.folder().resolve("lib"));
  }

  /** Drivers go on to quote the statement, or to list its values. */
  static String explain(SQLException failure) {
    return String.valueOf(failure.getMessage())
        .lines()
        .findFirst()
        .orElse("")
        .replaceFirst("; SQL statement:$", "");
  }
}
