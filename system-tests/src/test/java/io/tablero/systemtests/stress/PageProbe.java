package io.tablero.systemtests.stress;

import static org.awaitility.Awaitility.await;

import io.tablero.systemtests.Pager;
import io.tablero.systemtests.RunningSystem;
import io.tablero.systemtests.RunningSystem.User;
import io.tablero.testing.Api;
import io.tablero.testing.Api.Reply;
import io.tablero.testing.Together;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Has somebody in a workspace of its own paged again and again, and times each page. */
final class PageProbe implements AutoCloseable {

  /** They take turns, so that none gets more than the five pages a minute that a contact takes. */
  private static final int USERS = 6;

  private static final Duration EVERY = Duration.ofMillis(2500);

  private final Api admin = RunningSystem.anonymous().as(RunningSystem.newWorkspaceKey("probe"));
  private final Pager pager = new Pager();
  private final AtomicInteger turn = new AtomicInteger();

  PageProbe() throws IOException {
    Together.run(USERS, this::putOnCall);
  }

  /** Returns the milliseconds from each incident's acceptance to its page. */
  List<Long> pageUntil(BooleanSupplier done) {
    List<Long> times = new ArrayList<>();
    do {
      String user = Integer.toString(turn.getAndIncrement() % USERS);
      var incident = Map.of("title", "Probe", "severity", "critical", "category", user);
      String code =
          new CarefulClient(admin).post("/api/v1/incidents", incident).expect(201).text("code");
      Instant accepted = Instant.now();
      await("a page")
          .atMost(Duration.ofMinutes(2))
          .pollInterval(Duration.ofMillis(20))
          .until(() -> !pager.ids(code, user).isEmpty());
      times.add(Duration.between(accepted, Instant.now()).toMillis());
      await().until(() -> done.getAsBoolean() || Instant.now().isAfter(accepted.plus(EVERY)));
    } while (!done.getAsBoolean());
    return times;
  }

  @Override
  public void close() {
    pager.close();
  }

  private Reply putOnCall(int index) {
    String name = Integer.toString(index);
    User user = RunningSystem.newUser(admin, "responder");
    pager.addContact(user.api(), name);
    var step = Map.of("targets", List.of(Map.of("user", user.code())), "waitMinutes", 10_000);
    var policy = Map.of("name", name, "match", Map.of("category", name), "steps", List.of(step));
    return admin.post("/api/v1/policies", policy).expect(201);
  }
}
