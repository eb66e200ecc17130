package io.tablero.systemtests.stress;

/** {@code -Dstress.full} runs each trial at its full size. */
final class Size {
  private static final boolean FULL = Boolean.getBoolean("stress.full");

  private Size() {}

  static int of(int inShort, int inFull) {
    return FULL ? inFull : inShort;
  }
}
