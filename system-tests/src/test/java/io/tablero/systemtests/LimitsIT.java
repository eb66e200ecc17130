package io.tablero.systemtests;

import static io.tablero.systemtests.BadRequestsIT.assertProblem;
import static io.tablero.systemtests.RunningSystem.admin;
import static io.tablero.systemtests.RunningSystem.newIncident;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablero.testing.Api;
import io.tablero.testing.Api.Reply;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.json.JsonMapper;

@ExtendWith(RunningSystem.class)
class LimitsIT {
  private static final String INCIDENTS = "/api/v1/incidents";
  private static final int MEBIBYTE = 1 << 20;

  /** How a body travels. A chunked one declares no length, so it has to be counted. */
  enum Framing {
    SIZED,
    CHUNKED;

    Reply post(Api api, String path, byte[] body) {
      BodyPublisher bytes = BodyPublishers.ofByteArray(body);
      return api.send("POST", path, this == SIZED ? bytes : BodyPublishers.fromPublisher(bytes));
    }

    Reply post(String path, Object json) {
      return post(admin(), path, JsonMapper.shared().writeValueAsBytes(json));
    }
  }

  @ParameterizedTest
  @EnumSource
  void textsMayReachTheirLimitsButNotPassThem(Framing framing) {
    Map<String, String> longest =
        Map.of("title", "ñ".repeat(1000), "description", "語".repeat(30_000));
    String comments = framing.post(INCIDENTS, longest).expect(201).header("Location") + "/comments";
    framing.post(comments, Map.of("text", "語".repeat(30_000))).expect(201);

    assertProblem(framing.post(INCIDENTS, Map.of("title", "x".repeat(1001))), 400, "1,000");
    assertProblem(framing.post(INCIDENTS, with("description", "x".repeat(30_001))), 400, "30,000");
    assertProblem(framing.post(comments, Map.of("text", "x".repeat(30_001))), 400, "30,000");
  }

  @ParameterizedTest
  @EnumSource
  void attributesAreLimitedInNumberAndSize(Framing framing) {
    framing.post(INCIDENTS, with("attributes", attributes(200, 1250))).expect(201);

    assertProblem(framing.post(INCIDENTS, with("attributes", attributes(201, 1))), 400, "200");
    assertProblem(
        framing.post(INCIDENTS, with("attributes", attributes(100, 2700))), 400, "256 KiB");
  }

  @ParameterizedTest
  @EnumSource
  void aJsonBodyIsLimitedInSizeAndDepth(Framing framing) {
    byte[] large = ("{\"title\": \"T\"" + " ".repeat(MEBIBYTE) + "}").getBytes(UTF_8);
    byte[] deep = ("{\"extra\": " + "[".repeat(32) + "]".repeat(32) + "}").getBytes(UTF_8);

    for (String route : List.of(INCIDENTS, "/api/v1/users", "/api/v1/tokens")) {
      assertProblem(framing.post(admin(), route, large), 413, "1 MiB");
    }
    assertProblem(framing.post(admin(), Alerts.ROUTE, new byte[16 * MEBIBYTE + 1]), 413, "16 MiB");
    assertProblem(framing.post(admin(), INCIDENTS, deep), 400, "32");
  }

  @ParameterizedTest
  @EnumSource
  void anAttachmentOneByteOverTheLimitIsRefusedAndNotKept(Framing framing) {
    String attachments = newIncident("Too much evidence") + "/attachments";
    Api uploader = admin().with("Content-Type", "application/octet-stream");

    Reply reply = framing.post(uploader, attachments + "?name=big", new byte[100 * MEBIBYTE + 1]);

    assertProblem(reply, 413, "100 MiB");
    assertThat(admin().all(attachments)).isEmpty();
  }

  @Test
  void aPageHoldsAtMostAThousandItems() {
    assertProblem(admin().get(INCIDENTS + "?limit=1001"), 400, "limit");
  }

  @Test
  void keysNamesListsAndHeadersAreRefusedJustPastTheirLimits() {
    String attachments = newIncident("With a long name") + "/attachments?name=";
    Map<String, String> report = Map.of("title", "Keyed");
    admin().with("Idempotency-Key", "k".repeat(255)).post(INCIDENTS, report).expect(201);
    admin().post(attachments + "n".repeat(255), "A file").expect(201);
    var codes = Collections.nCopies(1001, "INC-20200101-000001");

    assertProblem(
        admin().with("Idempotency-Key", "k".repeat(256)).post(INCIDENTS, report), 400, "255");
    assertProblem(admin().post(attachments + "n".repeat(256), "A file"), 400, "255");
    assertProblem(
        admin().post(INCIDENTS + "/bulk", Map.of("action", "close", "codes", codes)), 400, "1,000");
    assertThat(admin().post("/v2/enqueue", new byte[MEBIBYTE / 2 + 1]).expect(400).body())
        .contains("512");
    admin().with("X-Padding", "x".repeat(16 * 1024)).get(INCIDENTS).expect(431);
  }

  private static Map<String, Object> with(String field, Object value) {
    return Map.of("title", "At the limit", field, value);
  }

  private static Map<String, String> attributes(int count, int length) {
    return IntStream.range(0, count)
        .boxed()
        .collect(Collectors.toMap(n -> "a" + n, n -> "x".repeat(length)));
  }
}
