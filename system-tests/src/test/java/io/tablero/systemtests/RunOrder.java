package io.tablero.systemtests;

import org.junit.jupiter.api.Order;

/**
 * Each class passes alone. In this order they restart the fewest JVMs, which is where most of the
 * time goes. Classes without an order run third.
 */
public final class RunOrder {
  /** It has settings of its own, which cost nothing before the system has started. */
  public static final int FIRST = 1;

  /** Every process restarts here, and so loses those settings. */
  static final int TOTAL_CRASH = 2;

  /** Nothing has to start again after it. */
  static final int LAST = Order.DEFAULT + 1;

  private RunOrder() {}
}
