package io.tablero.perf.page;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tablero.perf.rig.Deadlines;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A webhook endpoint on loopback, which notes when each incident's page first arrives. */
public final class PageReceiver implements AutoCloseable {

  private static final Deadlines DEADLINES =
      new Deadlines(Duration.ofMinutes(5), Duration.ofMillis(5));

  static {
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final Map<String, Instant> arrivals = new ConcurrentHashMap<>();
  private final Set<String> told = ConcurrentHashMap.newKeySet();
  private final HttpServer server;

  public PageReceiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.createContext("/", this::receive);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** How many incidents it has been told of, by a page or in a summary. */
  int count() {
    return told.size();
  }

  /** When the incident's own page arrived. A summary does not count. */
  public Instant awaitPage(String incident) throws InterruptedException {
    DEADLINES.await(() -> arrivals.containsKey(incident), () -> "no page came for " + incident);
    return requireNonNull(arrivals.get(incident));
  }

  void awaitAny() throws InterruptedException {
    DEADLINES.await(() -> count() > 0, () -> "no page came.");
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void receive(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode message = JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes());
      if (message.path("type").asString().equals("incident.paged")) {
        String incident = message.at("/data/code").asString();
        arrivals.putIfAbsent(incident, Instant.now());
        told.add(incident);
      }
      message.path("codes").forEach(code -> told.add(code.asString()));
      exchange.sendResponseHeaders(204, -1);
    }
  }
}
