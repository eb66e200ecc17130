package io.tablero.imports.writing;

import io.tablero.storage.Workspace;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** The threads on which chunks write. A task runs in the workspace of the chunk that gave it. */
final class WriterThreads implements AutoCloseable {

  private static final int IDLE_SECONDS = 10;

  private final ExecutorService senders;
  private final ExecutorService smallDays;

  /** Starts no thread yet. */
  WriterThreads(String name, ImportSettings settings) {
    this.senders = pool(name + "-batches-", settings.batchesAtOnce());
    this.smallDays = pool(name + "-days-", settings.daysAtOnce());
  }

  Executor senders() {
    return Workspace.propagating(senders);
  }

  Executor smallDays() {
    return Workspace.propagating(smallDays);
  }

  @Override
  public void close() {
    smallDays.shutdownNow();
    senders.shutdownNow();
  }

  /** Imports are rare, so the threads end between them. */
  private static ExecutorService pool(String prefix, int threads) {
    var pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new CustomizableThreadFactory(prefix));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }
}
