package io.tablero.systemtests.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablero.testing.Api.Reply;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** A client that records incidents, works on them and deletes them, and notes every answer. */
record Responder(Tenant tenant, History history, Random random) {

  private static final String INCIDENTS = "/api/v1/incidents";

  Responder(Tenant tenant, Random random) {
    this(tenant, tenant.history, random);
  }

  String create(String mark, String capturedAt) {
    String severity = random.nextInt(10) == 0 ? "critical" : "low";
    String code =
        report(mark, Map.of("title", mark, "capturedAt", capturedAt, "severity", severity));
    history.created(code, mark);
    return code;
  }

  /** No other client touches it, so that what is due follows from its pages alone. */
  String createPaged(String mark, String capturedAt) {
    var team = Map.of("team", Integer.toString(random.nextInt(Tenant.TEAMS)));
    String severity = random.nextBoolean() ? "critical" : "low";
    history.titles.add(mark);
    return report(
        mark,
        Map.of(
            "title",
            mark,
            "capturedAt",
            capturedAt,
            "severity",
            severity,
            "category",
            "paged",
            "attributes",
            team));
  }

  void acknowledge(String code) {
    acknowledgeAt(INCIDENTS + "/" + code + "/acknowledge", code);
  }

  /** Follows the link of each page whose user wants to. */
  void acknowledgePages() {
    Stream.generate(tenant.receiver.links::poll)
        .takeWhile(Objects::nonNull)
        .forEach(link -> acknowledgeAt(link.path(), link.code()));
  }

  void patch(String code, String mark) {
    String version = lookUp(code).header("ETag");
    if (version.isEmpty()) {
      return;
    }
    history.offered(code, mark);
    Tenant.Answer answer =
        tenant.call(
            api ->
                api.with("If-Match", version)
                    .patch(INCIDENTS + "/" + code, Map.of("description", mark)));
    if (answer.reply().status() != 412) {
      note(code, answer.reply(), 200, mark);
    } else if (!answer.retried()) {
      history.refusedMarks.add(mark);
    }
  }

  void comment(String code, String mark) {
    history.offered(code, mark);
    String comments = INCIDENTS + "/" + code + "/comments";
    Tenant.Answer answer =
        tenant.call(api -> api.with("Idempotency-Key", mark).post(comments, Map.of("text", mark)));
    note(code, answer.reply(), 201, mark);
  }

  void step(String code, String step) {
    Reply reply = tenant.call(api -> api.post(INCIDENTS + "/" + code + "/" + step)).reply();
    if (reply.status() != 409) {
      note(code, reply, 200, step);
    }
  }

  /** It may change nothing, and so leaves no mark. */
  void assign(String code, String assignee) {
    var body = Collections.singletonMap("assignee", assignee);
    note(
        code,
        tenant.call(api -> api.post(INCIDENTS + "/" + code + "/assign", body)).reply(),
        200,
        "");
  }

  Reply lookUp(String code) {
    int acknowledged = history.newestVersion(code);
    boolean deleted = history.deleted.contains(code);
    Reply reply = tenant.call(api -> api.get(INCIDENTS + "/" + code)).reply();
    if (deleted) {
      reply.expect(404);
    } else if (!isGone(code, reply)) {
      assertThat(version(reply.expect(200)))
          .as("a lookup of " + code)
          .isGreaterThanOrEqualTo(acknowledged);
    }
    return reply;
  }

  void delete(String code) {
    if (history.deleting.add(code)) {
      Tenant.Answer answer = tenant.call(api -> api.delete(INCIDENTS + "/" + code));
      boolean replyLost = answer.retried() && answer.reply().status() == 404;
      if (!replyLost) {
        answer.reply().expect(204);
      }
      history.deleted.add(code);
      history.audited.add(new History.Audited("incident.deleted", code, !replyLost));
    }
  }

  /** One of the last twenty, so that clients collide. */
  String recentCode() {
    int count = history.codes.size();
    return history.codes.get(count - 1 - random.nextInt(Math.min(count, 20)));
  }

  private String report(String mark, Map<String, ?> incident) {
    Tenant.Answer answer =
        tenant.call(api -> api.with("Idempotency-Key", mark).post(INCIDENTS, incident));
    return answer.reply().expect(201).text("code");
  }

  /** With 409, somebody else was first. */
  private void acknowledgeAt(String path, String code) {
    Reply reply = tenant.call(api -> api.post(path)).reply();
    assertThat(reply.status()).as(reply.body()).isIn(200, 409);
    history.acknowledgedAt.putIfAbsent(code, Instant.now());
  }

  private void note(String code, Reply reply, int status, String mark) {
    if (!isGone(code, reply)) {
      history.changed(code, version(reply.expect(status)), mark);
    }
  }

  private boolean isGone(String code, Reply reply) {
    return reply.status() == 404 && history.deleting.contains(code);
  }

  private static int version(Reply reply) {
    return reply.json().required("version").asInt();
  }
}
