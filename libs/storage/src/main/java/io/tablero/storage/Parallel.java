package io.tablero.storage;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes independent requests side by side, since on Azure each waits several milliseconds. */
public final class Parallel {

  private static final int THREADS_PER_CALL = 64;

  /**
   * Fewer than there are connections, so that single reads still get one. With none free a caller
   * does the work itself, so calls can nest and never deadlock.
   */
  private static final Semaphore FREE_THREADS = new Semaphore(3 * THREADS_PER_CALL);

  private static final Executor THREADS =
      Workspace.propagating(Executors.newCachedThreadPool(Parallel::daemon));

  private Parallel() {}

  /**
   * The results in the items' order. After a failure no further task starts, and it is thrown as it
   * is once the running ones have ended.
   */
  public static <T, R> List<R> map(Collection<T> items, Function<T, R> task) {
    return map(items, THREADS_PER_CALL, task);
  }

  /** Runs no more than {@code atOnce} tasks at a time. */
  public static <T, R> List<R> map(Collection<T> items, int atOnce, Function<T, R> task) {
    List<FutureTask<R>> tasks =
        items.stream().map(item -> new FutureTask<>(() -> task.apply(item))).toList();
    Queue<FutureTask<R>> unstarted = new ConcurrentLinkedQueue<>(tasks);
    int threads = 1;
    do {
      for (;
          threads < Math.min(atOnce, tasks.size())
              && !unstarted.isEmpty()
              && FREE_THREADS.tryAcquire();
          threads++) {
        THREADS.execute(() -> help(unstarted));
      }
    } while (runNext(unstarted));
    tasks.forEach(Parallel::awaitSuccess);
    List<R> results = new ArrayList<>();
    for (FutureTask<R> each : tasks) {
      results.add(resultOf(each));
    }
    return results;
  }

  /** Like {@link #map}, for tasks without a result. */
  public static <T> void forEach(Collection<T> items, Consumer<T> task) {
    map(
        items,
        item -> {
          task.accept(item);
          return true;
        });
  }

  /** A thread that does not keep the process alive. */
  public static Thread daemon(Runnable task) {
    var thread = new Thread(task, "storage-request");
    thread.setDaemon(true);
    return thread;
  }

  private static <R> void help(Queue<FutureTask<R>> unstarted) {
    try {
      boolean more = true;
      while (more) {
        more = runNext(unstarted);
      }
    } finally {
      FREE_THREADS.release();
    }
  }

  /** Tasks start in order, so the caller meets a failure before any task that it has dropped. */
  private static <R> boolean runNext(Queue<FutureTask<R>> unstarted) {
    FutureTask<R> next = unstarted.poll();
    if (next == null) {
      return false;
    }
    next.run();
    if (!awaitSuccess(next)) {
      for (var dropped = unstarted.poll(); dropped != null; dropped = unstarted.poll()) {
        dropped.cancel(false);
      }
    }
    return true;
  }

  private static boolean awaitSuccess(Future<?> task) {
    try {
      resultOf(task);
      return true;
    } catch (RuntimeException reportedByTheCaller) {
      return false;
    }
  }

  /** Waits for a task. Its failure is thrown as it is. */
  public static <R> R resultOf(Future<R> task) {
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnavailableException("The service is stopping.", e);
    }
  }
}
