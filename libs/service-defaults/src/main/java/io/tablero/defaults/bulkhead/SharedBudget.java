package io.tablero.defaults.bulkhead;

import io.tablero.storage.UnavailableException;
import io.tablero.storage.Workspace;
import java.util.HashMap;
import java.util.Map;

/** Something scarce that requests hold for a while. No workspace gets more than half of it. */
public final class SharedBudget {

  private final Map<Workspace, Long> held = new HashMap<>();
  private final long total;
  private final String refusal;

  /** The refusal is the message for a request that finds too little left. */
  public SharedBudget(long total, String refusal) {
    this.total = total;
    this.refusal = refusal;
  }

  /** Returns what gives it back. A workspace that holds nothing may take more than its half. */
  public synchronized Runnable take(Workspace workspace, long amount) {
    long own = held.getOrDefault(workspace, 0L);
    long all = held.values().stream().mapToLong(Long::longValue).sum();
    if (all + amount > total || (own > 0 && own + amount > total / 2)) {
      throw new UnavailableException(refusal);
    }
    held.put(workspace, own + amount);
    return () -> giveBack(workspace, amount);
  }

  private synchronized void giveBack(Workspace workspace, long amount) {
    held.merge(workspace, -amount, Long::sum);
    held.remove(workspace, 0L);
  }
}
