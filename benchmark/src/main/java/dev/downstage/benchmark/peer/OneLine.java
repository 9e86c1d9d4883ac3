package dev.downstage.benchmark.peer;

/** The least that a JVM can do. */
public final class OneLine {
  private OneLine() {}

  public static void main(String[] arguments) {
    System.out.println("one line");
  }
}
