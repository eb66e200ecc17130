package io.tablero.storage;

import com.azure.storage.queue.QueueClient;
import com.azure.storage.queue.models.QueueMessageItem;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The hold on a received message. Each update gives a new pop receipt and voids the old one. */
final class ReceivedMessage {

  private final QueueClient queue;
  private final String id;
  private final String message;
  private final String text;
  private final @Nullable Journal journal;
  private final long dequeueCount;
  private final long firstHiddenUntil;
  private String popReceipt;
  private boolean settled;

  ReceivedMessage(
      QueueClient queue, QueueMessageItem item, Duration visibility, @Nullable Journal journal) {
    this.queue = queue;
    this.id = item.getMessageId();
    this.message = item.getBody().toString();
    this.text = Journal.textOf(message);
    this.journal = journal;
    this.dequeueCount = item.getDequeueCount();
    this.firstHiddenUntil = System.nanoTime() + visibility.toNanos();
    this.popReceipt = item.getPopReceipt();
  }

  String id() {
    return id;
  }

  String text() {
    return text;
  }

  Workspace workspace() {
    return Envelope.parseOrWhole(text).workspace();
  }

  /** Whether its receive hid it for so long that it needs no renewal yet. */
  boolean staysHiddenFor(Duration duration) {
    return firstHiddenUntil - System.nanoTime() > duration.toNanos();
  }

  long dequeueCount() {
    return dequeueCount;
  }

  /** Keeps the message from other workers for this much longer. */
  synchronized void hide(Duration duration) {
    if (!settled) {
      popReceipt =
          Backoff.PROMPT
              .call(() -> queue.updateMessage(id, popReceipt, null, duration))
              .getPopReceipt();
    }
  }

  /** Gives the message back, to be received again after the delay. */
  synchronized void release(Duration delay) {
    hide(delay);
    settled = true;
  }

  synchronized void delete() {
    settled = true;
    if (journal != null) {
      journal.remove(message);
    }
    Backoff.PROMPT.call(() -> queue.deleteMessageWithResponse(id, popReceipt, null, null));
  }
}
