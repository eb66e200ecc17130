package io.tablero.systemtests;

import org.junit.jupiter.api.Order;

/**
 * Each class passes alone. In this order they restart the fewest JVMs, which is where most of the
 * time goes. Classes without an order run after the total crash.
 */
public final class RunOrder {
  /** It has settings of its own, which cost nothing before the system has started. */
  public static final int FIRST = 1;

  /** These mostly wait, so they run while other modules' checks keep the cores busy. */
  static final int WAITING = 2;

  /** What it kills need not start again before the total crash. */
  static final int BEFORE_TOTAL_CRASH = 3;

  /** Every process restarts here, and so loses those settings. */
  static final int TOTAL_CRASH = 4;

  /** Nothing has to start again after it. */
  static final int LAST = Order.DEFAULT + 1;

  private RunOrder() {}
}
