package io.tablero.storage;

import com.azure.core.util.Context;
import com.azure.storage.queue.QueueClient;
import com.azure.storage.queue.models.PeekedMessageItem;
import com.azure.storage.queue.models.QueueMessageItem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A logical queue, sharded over real ones because each handles about 2,000 messages a second.
 * Delivery is at least once and in any order. A message holds at most 48 KiB and expires after
 * seven days, so it should point at the work and not be the only record of it, unless the storage
 * {@linkplain Storage#withJournal keeps a journal}.
 */
public final class WorkQueue {

  /** Azure's limit for one receive or peek. */
  static final int MAX_RECEIVE = 32;

  private static final Duration NEVER_EXPIRES = Duration.ofSeconds(-1);
  private static final Duration POISON_VISIBILITY = Duration.ofMinutes(1);

  private final String name;
  private final List<QueueClient> shards;
  private final int inUse;
  private final QueueClient poison;
  private final @Nullable Duration life;
  private final @Nullable Workspaces workspaces;
  private final @Nullable Journal journal;
  private final AtomicInteger turn = new AtomicInteger();
  private final List<QueueWorker> localWorkers = new CopyOnWriteArrayList<>();
  private final List<Runnable> sendListeners = new CopyOnWriteArrayList<>();

  /** A message that was set aside because it kept failing. */
  public record Poisoned(String id, Instant since, Workspace workspace, String body) {}

  /** Messages are sent to the first {@code inUse} shards, and received from all. */
  WorkQueue(
      String name,
      List<QueueClient> shards,
      int inUse,
      QueueClient poison,
      @Nullable Duration life,
      @Nullable Workspaces workspaces,
      @Nullable Journal journal) {
    this.inUse = inUse;
    this.name = name;
    this.shards = shards;
    this.poison = poison;
    this.life = life;
    this.workspaces = workspaces;
    this.journal = journal;
  }

  /** The same queue for messages that stay until they are handled, however long that takes. */
  public WorkQueue neverExpiring() {
    return new WorkQueue(name, shards, inUse, poison, NEVER_EXPIRES, workspaces, journal);
  }

  public String name() {
    return name;
  }

  public void send(String body) {
    send(body, Duration.ZERO);
  }

  /** The delay is rounded up to whole seconds, and is less than seven days. A past one is none. */
  public void send(String body, Duration delay) {
    long seconds = Math.max(0, delay.plusNanos(999_999_999).toSeconds());
    Workspace sender = workspaces == null ? Workspace.DEFAULT : Workspace.current();
    sendText(new Envelope(sender, body).text(), Duration.ofSeconds(seconds));
  }

  /** Wakes the workers that were started on this object. A send through it does so by itself. */
  public void wakeWorkers(Duration delay) {
    localWorkers.forEach(worker -> worker.wakeAfter(delay));
  }

  /** The listener runs after each send through this object, to wake another process's workers. */
  public void onSend(Runnable listener) {
    sendListeners.add(listener);
  }

  /** Approximate. It includes messages that are delayed or being worked on. */
  public long length() {
    return shards.stream().mapToLong(WorkQueue::lengthOf).sum();
  }

  public long poisonLength() {
    return lengthOf(poison);
  }

  /** The oldest poison messages. Azure shows no more than 32. */
  public List<Poisoned> poisoned() {
    return Backoff.PROMPT.call(
        () ->
            poison.peekMessages(MAX_RECEIVE, null, Context.NONE).stream()
                .map(WorkQueue::poisoned)
                .toList());
  }

  /** Puts the poison messages back on the queue, each in its own workspace. Returns how many. */
  public int replayPoisoned() {
    List<ReceivedMessage> messages = receivePoisoned(poisonLength());
    Parallel.forEach(messages, this::takeOver);
    return messages.size();
  }

  public void discardPoisoned() {
    Backoff.PROMPT.call(() -> poison.clearMessagesWithResponse(null, Context.NONE));
  }

  /** A queue cannot be searched, so this receives all its poison messages and returns the rest. */
  void discardPoisonedOf(Workspace workspace) {
    long length = poisonLength();
    List<ReceivedMessage> messages = receivePoisoned(length);
    Parallel.forEach(
        messages,
        message -> {
          if (message.workspace().equals(workspace)) {
            message.delete();
          } else {
            message.release(Duration.ZERO);
          }
        });
    if (messages.size() < length) {
      throw new UnavailableException("Another process holds poison messages of " + name + ".");
    }
  }

  /** False if that is not known. */
  boolean hasSendersBesides(Workspace workspace) {
    try {
      return workspaces != null && workspaces.anyBesides(workspace);
    } catch (RuntimeException unknown) {
      return false;
    }
  }

  /** The workers that a send through this object wakes. */
  List<QueueWorker> localWorkers() {
    return localWorkers;
  }

  int shardCount() {
    return shards.size();
  }

  List<ReceivedMessage> receive(int shard, int count, Duration visibility) {
    return receive(shards.get(shard), count, visibility);
  }

  /** Sends again what the journal holds and the queue lacks, once it is so long overdue. */
  void resendLost(Duration patience) {
    if (journal != null) {
      journal.resendLost(
          patience, this::anyIsVisible, this::length, message -> put(message, Duration.ZERO));
    }
  }

  /** A fresh copy in place of the message, which starts its dequeue count again. */
  void resend(ReceivedMessage message, Duration delay) {
    sendText(message.text(), delay);
    message.delete();
  }

  /** Moves a message here from another queue. */
  void takeOver(ReceivedMessage message) {
    resend(message, Duration.ZERO);
  }

  /** Azure has no dead-letter queue, so this is ours. */
  void setAside(ReceivedMessage message) {
    if (!isDeleted(message.workspace())) {
      Backoff.PROMPT.call(
          () ->
              poison.sendMessageWithResponse(
                  message.text(), null, NEVER_EXPIRES, null, Context.NONE));
    }
    message.delete();
  }

  /** Handles a message in its sender's workspace, or not at all if that has been deleted. */
  void handle(ReceivedMessage message, Consumer<String> handler) {
    Envelope envelope = Envelope.parse(message.text());
    try {
      if (!isDeleted(envelope.workspace())) {
        envelope.workspace().run(() -> handler.accept(envelope.body()));
      }
    } catch (WorkspaceDeletedException meanwhile) {
      // Nothing is left to do.
    }
  }

  private boolean isDeleted(Workspace workspace) {
    return workspaces != null && workspaces.isDeleted(workspace);
  }

  /** Fewer than wanted if there are no more. */
  private List<ReceivedMessage> receivePoisoned(long wanted) {
    List<ReceivedMessage> messages = new ArrayList<>();
    boolean more = true;
    while (more && messages.size() < wanted) {
      int count = (int) Math.min(MAX_RECEIVE, wanted - messages.size());
      more = messages.addAll(receive(poison, count, POISON_VISIBILITY));
    }
    return messages;
  }

  private static Poisoned poisoned(PeekedMessageItem item) {
    Envelope envelope = Envelope.parseOrWhole(item.getBody().toString());
    return new Poisoned(
        item.getMessageId(),
        item.getInsertionTime().toInstant(),
        envelope.workspace(),
        envelope.body());
  }

  private boolean anyIsVisible() {
    return shards.stream()
        .anyMatch(
            shard ->
                Backoff.PROMPT.call(
                    () -> shard.peekMessages(1, null, Context.NONE).iterator().hasNext()));
  }

  private void sendText(String text, Duration delay) {
    int shard = Math.floorMod(turn.get(), inUse);
    put(journal == null ? text : journal.add(shard, text, delay), delay);
  }

  private void put(String message, Duration delay) {
    // Each attempt takes the next shard, so a busy one is passed over.
    Backoff.PROMPT.call(
        () ->
            shards
                .get(Math.floorMod(turn.getAndIncrement(), inUse))
                .sendMessageWithResponse(message, delay, life, null, Context.NONE));
    wakeWorkers(delay);
    sendListeners.forEach(Runnable::run);
  }

  private List<ReceivedMessage> receive(QueueClient queue, int count, Duration visibility) {
    List<QueueMessageItem> items =
        Backoff.PROMPT.call(
            () -> queue.receiveMessages(count, visibility, null, Context.NONE).stream().toList());
    return items.stream()
        .map(item -> new ReceivedMessage(queue, item, visibility, journal))
        .toList();
  }

  private static long lengthOf(QueueClient queue) {
    return Backoff.PROMPT.call(queue::getProperties).getApproximateMessagesCountLong();
  }
}
