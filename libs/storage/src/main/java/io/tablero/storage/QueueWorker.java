package io.tablero.storage;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works through a queue. A message is deleted only after its handler returns, and stays hidden for
 * as long as that takes, so the handler must be idempotent.
 *
 * <p>A handler that throws {@link UnavailableException} is tried again for as long as it takes. Any
 * other failure, or the death of the process, counts towards the poison queue.
 */
public final class QueueWorker implements AutoCloseable {

  private static final Logger log = LoggerFactory.getLogger(QueueWorker.class);

  private static final Duration SHORTEST_IDLE = Duration.ofMillis(10);
  private static final Duration STOP_GRACE = Duration.ofSeconds(5);

  /** Bounds their memory. Further delayed messages are found by polling. */
  private static final int MAX_TIMED_WAKE_UPS = 10_000;

  /** How far a fair worker reads past the messages that it has yet to move. */
  private static final int MAX_READ_AHEAD = 20_000;

  /** They are hidden this many times as long, since renewing them would cost as much as moving. */
  private static final int READ_AHEAD_VISIBILITIES = 6;

  private static final int MOVING_THREADS = 4;

  /** A message counts as lost after this many, when a dead worker's would long have returned. */
  private static final int LOST_AFTER_VISIBILITIES = 3;

  /**
   * How a worker behaves.
   *
   * @param threads how many messages are handled at once
   * @param prefetch how many more are received ahead, so that quick work comes in batches
   * @param visibility how long the messages of a dead worker stay hidden
   * @param longestIdle the longest pause between looks at an empty queue. Only a message from
   *     another process waits for it; see {@link PollingPause}
   * @param attempts how often a message is received before it is set aside
   */
  public record Options(
      int threads, int prefetch, Duration visibility, Duration longestIdle, int attempts) {

    /** For a queue whose senders are its own workers' processes, which wake them. */
    public static final Duration LONG_IDLE = Duration.ofSeconds(30);

    /** Suits work that takes up to a few seconds. */
    public static final Options DEFAULT =
        new Options(4, 0, Duration.ofSeconds(30), Duration.ofSeconds(5), 5);
  }

  private final WorkQueue queue;
  private final Options options;
  private final Consumer<String> handler;
  private final Set<ReceivedMessage> held = ConcurrentHashMap.newKeySet();
  private final Semaphore room;
  private final PollingPause pause;
  private final Thread receiver;
  private final ExecutorService handlers;
  private final ScheduledThreadPoolExecutor timer;
  private final @Nullable WorkQueue overflow;
  private final FairExecutor fair;
  private final ThreadPoolExecutor movers;
  private volatile boolean stopping;

  /** Handles messages in the order in which it receives them. */
  public QueueWorker(WorkQueue queue, Options options, Consumer<String> handler) {
    this(queue, null, options, handler);
  }

  private QueueWorker(
      WorkQueue queue, @Nullable WorkQueue overflow, Options options, Consumer<String> handler) {
    this.queue = queue;
    this.overflow = overflow;
    this.options = options;
    this.handler = handler;
    int readAhead = overflow == null ? 0 : MAX_READ_AHEAD;
    this.room = new Semaphore(options.threads() + options.prefetch() + readAhead);
    this.pause = new PollingPause(SHORTEST_IDLE, options.longestIdle());
    this.receiver = thread(this::receiveUntilStopped);
    this.handlers =
        overflow == null
            ? Executors.newFixedThreadPool(options.threads(), this::thread)
            : Executors.newCachedThreadPool(this::thread);
    this.fair = new FairExecutor(2 * options.threads(), handlers);
    this.movers =
        new ThreadPoolExecutor(
            MOVING_THREADS,
            MOVING_THREADS,
            0,
            MILLISECONDS,
            new LinkedBlockingQueue<>(),
            this::thread,
            new ThreadPoolExecutor.DiscardPolicy());
    this.timer =
        new ScheduledThreadPoolExecutor(2, this::thread, new ThreadPoolExecutor.DiscardPolicy());
  }

  /**
   * A worker at which no workspace waits behind another's backlog. One workspace gets the options'
   * threads at most, of twice as many. The worker reads on past its backlog, at one request for 32
   * messages, and moves that to the overflow queue, which needs a worker too.
   */
  public static QueueWorker fair(
      WorkQueue queue, WorkQueue overflow, Options options, Consumer<String> handler) {
    return new QueueWorker(queue, overflow, options, handler);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Both tasks handle their own failures.
  public QueueWorker start() {
    long period = options.visibility().toMillis() / 3;
    timer.scheduleWithFixedDelay(this::renewAll, period, period, MILLISECONDS);
    timer.scheduleWithFixedDelay(this::resendLost, period, period, MILLISECONDS);
    queue.localWorkers().add(this);
    receiver.start();
    return this;
  }

  /** Cuts an idle pause short. A send through the same {@link WorkQueue} object does so too. */
  public void wake() {
    pause.wake();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Waking cannot fail.
  void wakeAfter(Duration delay) {
    if (delay.isZero()) {
      wake();
    } else if (timer.getQueue().size() < MAX_TIMED_WAKE_UPS) {
      timer.schedule(this::wake, delay.toMillis(), MILLISECONDS);
    }
  }

  /** Lets running handlers finish, for a few seconds, and gives back what was not started. */
  @Override
  public void close() {
    stopping = true;
    queue.localWorkers().remove(this);
    wake();
    room.release(WorkQueue.MAX_RECEIVE);
    try {
      receiver.join(STOP_GRACE.toMillis());
      fair.removeWaiting().forEach(movers::execute);
      movers.shutdown();
      handlers.shutdown();
      handlers.awaitTermination(STOP_GRACE.toMillis(), MILLISECONDS);
      movers.awaitTermination(STOP_GRACE.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    handlers.shutdownNow();
    movers.shutdownNow();
    timer.shutdownNow();
  }

  private void receiveUntilStopped() {
    try {
      while (!stopping) {
        int received = 0;
        for (int shard = 0; shard < queue.shardCount() && !stopping; shard++) {
          received += receive(shard);
        }
        if (received > 0) {
          pause.reset();
        } else {
          pause.await();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private int receive(int shard) throws InterruptedException {
    // Waiting until half of the prefetched messages are done keeps the receives large.
    int least = Math.min(WorkQueue.MAX_RECEIVE, Math.max(1, options.prefetch() / 2));
    room.acquire(least);
    int free = least + room.drainPermits();
    List<ReceivedMessage> messages = List.of();
    try {
      if (!stopping) {
        Duration hidden =
            options
                .visibility()
                .multipliedBy(movers.getQueue().isEmpty() ? 1 : READ_AHEAD_VISIBILITIES);
        messages = queue.receive(shard, Math.min(free, WorkQueue.MAX_RECEIVE), hidden);
      }
    } catch (RuntimeException e) {
      log.warn("Cannot receive from {}: {}", queue.name(), e.getMessage());
    }
    room.release(free - messages.size());
    held.addAll(messages);
    for (ReceivedMessage message : messages) {
      assign(message);
    }
    return messages.size();
  }

  private void assign(ReceivedMessage message) throws InterruptedException {
    Runnable work = () -> settle(message, this::handleOrSetAside);
    if (overflow == null) {
      handlers.execute(work);
      return;
    }
    Workspace sender = message.workspace();
    while (!fair.offer(sender, work)) {
      if (stopping || queue.hasSendersBesides(sender)) {
        Consumer<ReceivedMessage> move = overflow::takeOver;
        movers.execute(() -> settle(message, move));
        return;
      }
      fair.awaitProgress(Duration.ofSeconds(1)); // Nobody can be waiting behind it.
    }
  }

  private void settle(ReceivedMessage message, Consumer<ReceivedMessage> action) {
    try {
      if (stopping) {
        message.release(Duration.ZERO);
      } else {
        action.accept(message);
      }
    } catch (RuntimeException e) {
      log.warn("Message {} of {} may come again: {}", message.id(), queue.name(), e.getMessage());
    } finally {
      held.remove(message);
      room.release();
    }
  }

  private void handleOrSetAside(ReceivedMessage message) {
    if (message.dequeueCount() > options.attempts()) {
      log.error("Message {} of {} goes to the poison queue", message.id(), queue.name());
      queue.setAside(message);
    } else {
      handle(message);
    }
  }

  private void handle(ReceivedMessage message) {
    try {
      queue.handle(message, handler);
    } catch (RuntimeException failure) {
      var delay = Duration.ofSeconds(message.dequeueCount());
      if (failure instanceof UnavailableException) {
        log.debug("Message {} of {} waits: {}", message.id(), queue.name(), failure.getMessage());
        queue.resend(message, delay);
      } else {
        log.warn("Message {} of {} failed", message.id(), queue.name(), failure);
        message.release(delay);
        wakeAfter(delay);
      }
      return;
    }
    message.delete();
  }

  /** Side by side, or the last of many would come back while the first are being renewed. */
  private void renewAll() {
    Parallel.forEach(
        held.stream().filter(message -> !message.staysHiddenFor(options.visibility())).toList(),
        this::renew);
  }

  private void renew(ReceivedMessage message) {
    try {
      message.hide(options.visibility());
    } catch (RuntimeException e) {
      log.warn("Cannot keep message {} of {}: {}", message.id(), queue.name(), e.getMessage());
    }
  }

  private void resendLost() {
    try {
      queue.resendLost(options.visibility().multipliedBy(LOST_AFTER_VISIBILITIES));
    } catch (RuntimeException e) {
      log.warn("Cannot look for lost messages of {}: {}", queue.name(), e.getMessage());
    }
  }

  private Thread thread(Runnable work) {
    var thread = new Thread(work, "worker-" + queue.name());
    thread.setDaemon(true);
    return thread;
  }
}
