package dev.downstage.conformance.fault;

import dev.downstage.conformance.fixture.Database;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Stands on loopback between a run and a test's database server, and can be cut. */
public final class Wire implements AutoCloseable {
  private static final Pattern SERVER = Pattern.compile("//(127\\.0\\.0\\.1|localhost):(\\d+)/");

  private final ServerSocket entrance = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Database database;
  private final List<Socket> clients = new CopyOnWriteArrayList<>();
  private final List<Socket> servers = new CopyOnWriteArrayList<>();
  private long allowance = Long.MAX_VALUE;
  private Runnable strike = () -> {};
  private volatile boolean down;

  public Wire(Database database) throws IOException {
    this.database = database;
    inBackground(this::accept);
  }

  /** The database, by way of this wire. */
  public Database database() {
    return new Database(
        database.kind(),
        SERVER
            .matcher(database.url())
            .replaceFirst("//127.0.0.1:" + entrance.getLocalPort() + "/"));
  }

  /** Strikes as soon as so many more bytes have gone either way, and before any more do. */
  public synchronized void after(long bytes, Runnable blow) {
    allowance = bytes;
    strike = blow;
  }

  /** While it is down, no connection can be made. */
  public void setDown(boolean isDown) {
    down = isDown;
  }

  /**
   * @param silently whether the server is left to think that its sessions are alive
   */
  public void cut(boolean silently) {
    if (silently) {
      List<Socket> cut = List.copyOf(clients);
      clients.removeAll(cut);
      cut.forEach(Wire::close);
    } else {
      Stream.concat(servers.stream(), clients.stream()).forEach(Wire::close);
    }
  }

  private void accept() {
    int port =
        Integer.parseInt(
            SERVER.matcher(database.url()).results().findFirst().orElseThrow().group(2));
    try {
      while (true) {
        Socket client = entrance.accept();
        if (down) {
          client.close();
          continue;
        }
        Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        clients.add(client);
        servers.add(server);
        inBackground(() -> pass(client, server, client));
        inBackground(() -> pass(server, client, client));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void pass(Socket from, Socket to, Socket client) {
    byte[] bytes = new byte[1 << 14];
    try {
      for (int count = from.getInputStream().read(bytes);
          count >= 0;
          count = from.getInputStream().read(bytes)) {
        synchronized (this) {
          allowance -= count;
          if (allowance <= 0) {
            to.getOutputStream().write(bytes, 0, count);
            allowance = Long.MAX_VALUE;
            strike.run();
            continue;
          }
        }
        to.getOutputStream().write(bytes, 0, count);
      }
    } catch (IOException cut) {
      // The other end is told below, unless it is meant not to be.
    }
    if (clients.remove(client)) {
      close(from);
      close(to);
    }
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }

  private static void close(Closeable end) {
    try {
      end.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() {
    close(entrance);
    cut(false);
  }
}
