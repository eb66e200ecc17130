package io.tablero.systemtests.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.testing.Api;
import io.tablero.testing.Api.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Repeats a write under its key until it is taken, and counts the refusals on the way. */
final class CarefulClient {

  private final Api api;
  private final List<Long> refusalMillis = new CopyOnWriteArrayList<>();
  private final AtomicLong slowestMillis = new AtomicLong();

  CarefulClient(Api api) {
    this.api = api;
  }

  Reply post(String path, Object body) {
    Api keyed = api.with("Idempotency-Key", UUID.randomUUID().toString());
    return await()
        .atMost(Duration.ofMinutes(3))
        .pollInSameThread()
        .until(() -> attempt(() -> keyed.post(path, body)), reply -> reply.status() != 503);
  }

  @Override
  public String toString() {
    long median =
        refusalMillis.stream().sorted().skip(refusalMillis.size() / 2).findFirst().orElse(0L);
    return "%d refusals, median %d ms; slowest reply %s ms"
        .formatted(refusalMillis.size(), median, slowestMillis);
  }

  private Reply attempt(Supplier<Reply> request) {
    Instant start = Instant.now();
    Reply reply = request.get();
    long millis = Duration.between(start, Instant.now()).toMillis();
    slowestMillis.accumulateAndGet(millis, Math::max);
    if (reply.status() == 503) {
      refusalMillis.add(millis);
      assertThat(reply.text("detail")).isNotBlank();
      assertThat(reply.header("Retry-After")).isNotBlank();
    }
    return reply;
  }
}
