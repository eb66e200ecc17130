package io.tablero.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.azure.storage.queue.QueueClientBuilder;
import io.tablero.testing.FaultProxy;
import io.tablero.testing.TestStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class JournalTest {

  private static final Duration LONG = Duration.ofMinutes(1);

  final String prefix = TestStore.freshPrefix();
  final Storage storage =
      Storage.connect(TestStore.shared().connectionString(), prefix)
          .byWorkspace("test")
          .withJournal("journal");
  final WorkQueue queue = storage.queue("work", 1);

  @Test
  void anotherProcessHandlesALostMessageInItsWorkspaceAndLeavesNoRow() {
    Workspace roads = Workspace.random();
    roads.run(() -> queue.send("two words"));
    clear("work");
    List<String> handled = new CopyOnWriteArrayList<>();
    var options = new QueueWorker.Options(1, 0, Duration.ofSeconds(1), Duration.ofMillis(50), 3);

    try (var worker =
        new QueueWorker(
            storage.queue("work", 1),
            options,
            body -> handled.add(Workspace.current() + " " + body))) {
      worker.start();
      await().until(() -> rows("work") == 0);
    }

    assertThat(handled).containsExactly(roads + " two words");
  }

  @Test
  void aMessageThatWaitsIsDelayedOrIsHeldIsNotSentAgain() {
    Workspace.DEFAULT.run(() -> queue.send("waits"));
    Workspace.DEFAULT.run(() -> queue.send("delayed", LONG));
    resendLost(queue);
    assertThat(queue.receive(0, 1, LONG)).hasSize(1);
    resendLost(queue);

    assertThat(queue.length()).isEqualTo(2);
  }

  @Test
  void aMovedMessageIsInTheJournalOfItsNewQueueAndAPoisonOneInNone() {
    WorkQueue overflow = storage.queue("overflow", 1);
    Workspace.DEFAULT.run(() -> queue.send("moved"));
    queue.receive(0, 1, LONG).forEach(overflow::takeOver);
    clear("overflow");

    resendLost(overflow);
    overflow.receive(0, 1, LONG).forEach(overflow::setAside);

    assertThat(overflow.poisoned()).extracting(WorkQueue.Poisoned::body).containsExactly("moved");
    assertThat(rows("work") + rows("overflow")).isZero();
  }

  @Test
  void aQueueWorksOnWhileItsJournalIsUnavailable() {
    try (var tables = new FaultProxy(TestStore.shared().connectionString())) {
      WorkQueue alone =
          Storage.connect(tables.connectionString(), prefix)
              .withJournal("journal")
              .queue("alone", 1);
      tables.plan(request -> FaultProxy.Fault.BUSY);

      alone.send("kept");

      assertThat(alone.receive(0, 1, LONG))
          .extracting(ReceivedMessage::text)
          .containsExactly("v1 kept");
    }
  }

  /** A negative patience makes whatever is due overdue. */
  private static void resendLost(WorkQueue queue) {
    queue.resendLost(Duration.ofSeconds(-1));
  }

  private long rows(String name) {
    return storage.shared().table("journal").scan(Filter.partition(prefix + name + "-0")).count();
  }

  private void clear(String name) {
    new QueueClientBuilder()
        .connectionString(TestStore.shared().connectionString())
        .queueName(prefix + name + "-0")
        .buildClient()
        .clearMessages();
  }
}
