package io.tablero.systemtests;

import static io.tablero.systemtests.RunningSystem.admin;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tablero.testing.Api;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A subscription to a webhook endpoint on loopback, which keeps the ids that it was sent. */
public final class Subscriber implements AutoCloseable {

  private final Map<String, Set<String>> idsByIncident = new ConcurrentHashMap<>();
  private final Set<String> titles = ConcurrentHashMap.newKeySet();
  private final Api admin;
  private final HttpServer server;
  private final String code;

  /** The filter is the fields of a subscription, apart from its channel and target. */
  Subscriber(Map<String, ?> filter) throws IOException {
    this(admin(), filter);
  }

  /** In that admin's workspace. */
  public Subscriber(Api admin, Map<String, ?> filter) throws IOException {
    this.admin = admin;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.createContext("/", this::receive);
    server.start();
    Map<String, Object> body = new HashMap<>(filter);
    body.put("channel", "webhook");
    body.put("target", "http://127.0.0.1:" + server.getAddress().getPort());
    code = admin.post("/api/v1/subscriptions", body).expect(201).text("code");
  }

  /** The codes of the incidents that it has heard of. */
  public Set<String> incidents() {
    return Set.copyOf(idsByIncident.keySet());
  }

  Set<String> titles() {
    return Set.copyOf(titles);
  }

  /** For each incident, every {@code webhook-id} that it came with. */
  Collection<Set<String>> ids() {
    return idsByIncident.values();
  }

  List<JsonNode> log() {
    return admin.all("/api/v1/notifications?limit=1000&subscription=" + code);
  }

  @Override
  public void close() {
    server.stop(0);
    // The workspace may be gone.
    assertThat(admin.delete("/api/v1/subscriptions/" + code).status()).isIn(204, 401);
  }

  private void receive(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode payload = JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes());
      titles.add(payload.at("/data/title").asString());
      idsByIncident
          .computeIfAbsent(
              payload.at("/data/code").asString(), incident -> ConcurrentHashMap.newKeySet())
          .add(exchange.getRequestHeaders().getFirst("webhook-id"));
      exchange.sendResponseHeaders(204, -1);
    }
  }
}
